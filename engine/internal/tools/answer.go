package tools

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
)

// object is an answer, or a part of one: named values in the order set. A value is a scalar, a list of
// scalars, a block, a *table, an *object or a []*object. It is rendered as text or as JSON.
type object struct{ fields []field }

type field struct {
	name  string
	value any
	// inline puts a table's members straight into the enclosing JSON object.
	inline bool
}

func newObject() *object { return new(object) }

func (o *object) set(name string, value any) *object {
	o.fields = append(o.fields, field{name: name, value: value})
	return o
}

// setIf leaves out a value that is zero or empty.
func (o *object) setIf(name string, value any) *object {
	if isEmpty(value) {
		return o
	}
	return o.set(name, value)
}

// setInline sets the answer's main table, which has a name only in text.
func (o *object) setInline(name string, t *table) *object {
	o.fields = append(o.fields, field{name: name, value: t, inline: true})
	return o
}

func isEmpty(value any) bool {
	switch v := reflect.ValueOf(value); {
	case !v.IsValid() || v.IsZero():
		return true
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Map:
		return v.Len() == 0
	}
	t, isTable := value.(*table)
	return isTable && len(t.rows) == 0
}

// block is text that is shown on lines of its own, exactly as it is.
type block string

// table is rows under named columns. In text, a "file" column and a line column after it print as file:line.
// When the first cells are groupedNames, the rows are grouped under their prefixes.
type table struct {
	columns []string
	rows    [][]any
	grouped bool
	// records makes the JSON a list of objects, one a row.
	records bool
	// quietColumns and textColumns narrow what text shows.
	quietColumns, textColumns []string
}

// groupedName is a qualified name, cut before the symbol's own name.
type groupedName struct{ prefix, name string }

func newTable(columns ...string) *table { return &table{columns: columns} }

func newGroupedTable(columns ...string) *table { return &table{columns: columns, grouped: true} }

func newRecords(columns ...string) *table { return &table{columns: columns, records: true} }

func (t *table) add(cells ...any) { t.rows = append(t.rows, cells) }

// MarshalJSON keeps the fields in order.
func (o *object) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for _, f := range o.jsonFields() {
		name, _ := encodeJSON(f.name)
		value, err := encodeJSON(f.value)
		if err != nil {
			return nil, err
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		out = append(append(append(out, name...), ':'), value...)
	}
	return append(out, '}'), nil
}

func (o *object) jsonFields() (fields []field) {
	for _, f := range o.fields {
		if f.inline {
			fields = append(fields, f.value.(*table).asObject().fields...)
		} else {
			fields = append(fields, f)
		}
	}
	return fields
}

// MarshalJSON gives {cols, rows}, {cols, groups} or a list of records.
func (t *table) MarshalJSON() ([]byte, error) {
	if !t.records {
		return t.asObject().MarshalJSON()
	}
	records := make([]*object, len(t.rows))
	for i, row := range t.rows {
		records[i] = newObject()
		for j, cell := range row {
			records[i].set(t.columns[j], cell)
		}
	}
	return encodeJSON(records)
}

func (t *table) asObject() *object {
	if !t.grouped {
		return newObject().set("cols", t.columns).set("rows", t.rows)
	}
	type group struct {
		Prefix string  `json:"qn_prefix"`
		File   any     `json:"file"`
		Rows   [][]any `json:"rows"`
	}
	var groups []group
	fileAt := slices.Index(t.columns, "file")
	for _, row := range t.rows {
		name := row[0].(groupedName)
		if last := len(groups) - 1; last < 0 || groups[last].Prefix != name.prefix || groups[last].File != row[fileAt] {
			groups = append(groups, group{Prefix: name.prefix, File: row[fileAt]})
		}
		last := &groups[len(groups)-1]
		last.Rows = append(last.Rows, slices.Concat([]any{name.name}, row[1:fileAt], row[fileAt+1:]))
	}
	return newObject().set("cols", slices.Concat(t.columns[:fileAt], t.columns[fileAt+1:])).set("groups", groups)
}

// encodeJSON leaves <, > and & as they are, and writes an empty list as [].
func encodeJSON(value any) ([]byte, error) {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Slice && v.IsNil() {
		return []byte("[]"), nil
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// decodeJSON keeps numbers as they were written.
func decodeJSON(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if _, err := decoder.Token(); err != io.EOF {
		return errors.New("text follows the JSON value")
	}
	return nil
}
