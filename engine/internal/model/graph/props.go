package graph

import (
	"iter"
	"math"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/wire"
)

// Props is an encoded list of further properties. A value is a string, int, float64, bool, []string or []int.
// Two lists may be joined with +.
type Props string

// commonKeys are stored as one byte. Their positions are stored, so new ones go at the end.
var commonKeys = []string{
	"signature", "docstring", "complexity", "cognitive", "loop_count", "loop_depth", "param_count", "param_names",
	"param_types", "return_type", "base_classes", "decorators", "parent_class", "max_access_depth", "self_recursive",
	"recursion_in_loop", "unguarded_recursion", "linear_scan_in_loop", "alloc_in_loop", "lines", "args",
	"candidates", "local_name", "extension", "language",
}

const (
	kindText = iota
	kindInt
	kindFloat
	kindBool
	kindTexts
	kindInts
	kindBits = 3
)

// PropsWriter builds Props. Empty strings and lists are left out.
type PropsWriter struct{ w wire.Writer }

// Done returns what was written and makes the writer ready for the next list.
func (p *PropsWriter) Done() Props {
	props := Props(p.w.Bytes)
	p.w.Bytes = p.w.Bytes[:0]
	return props
}

func (p *PropsWriter) key(key string, kind int) {
	for i, common := range commonKeys {
		if common == key {
			p.w.Int((i+1)<<kindBits | kind)
			return
		}
	}
	p.w.Int(kind)
	p.w.Text(key)
}

// Text adds a string.
func (p *PropsWriter) Text(key, value string) *PropsWriter {
	if value != "" {
		p.key(key, kindText)
		p.w.Text(value)
	}
	return p
}

// Int adds a whole number.
func (p *PropsWriter) Int(key string, value int) *PropsWriter {
	p.key(key, kindInt)
	p.w.Int(value)
	return p
}

// Float adds a fraction.
func (p *PropsWriter) Float(key string, value float64) *PropsWriter {
	p.key(key, kindFloat)
	p.w.Fixed64(math.Float64bits(value))
	return p
}

// Bool adds true or false.
func (p *PropsWriter) Bool(key string, value bool) *PropsWriter {
	p.key(key, kindBool)
	if value {
		p.w.Int(1)
	} else {
		p.w.Int(0)
	}
	return p
}

// Texts adds a list of strings.
func (p *PropsWriter) Texts(key string, values []string) *PropsWriter {
	if len(values) > 0 {
		p.key(key, kindTexts)
		wire.WriteList(&p.w, values, func(v *string) { p.w.Text(*v) })
	}
	return p
}

// Ints adds a list of whole numbers.
func (p *PropsWriter) Ints(key string, values []int) *PropsWriter {
	if len(values) > 0 {
		p.key(key, kindInts)
		wire.WriteList(&p.w, values, func(v *int) { p.w.Int(*v) })
	}
	return p
}

// NewProps starts a list: NewProps().Text("method", "GET").Done().
func NewProps() *PropsWriter { return new(PropsWriter) }

// All yields every property in the order written.
func (p Props) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for r := wire.NewReader(string(p)); r.More(); {
			key, kind := readKey(r)
			if !yield(key, readValue(r, kind)) {
				return
			}
		}
	}
}

// Get returns a property, or nil.
func (p Props) Get(key string) any {
	for r := wire.NewReader(string(p)); r.More(); {
		found, kind := readKey(r)
		if found == key {
			return readValue(r, kind)
		}
		skipValue(r, kind)
	}
	return nil
}

// Text returns a string property, or "".
func (p Props) Text(key string) string { return typed[string](p, key) }

// Int returns a whole-number property, or 0.
func (p Props) Int(key string) int { return typed[int](p, key) }

// Texts returns a property that lists strings, or nil.
func (p Props) Texts(key string) []string { return typed[[]string](p, key) }

// Ints returns a property that lists whole numbers, or nil.
func (p Props) Ints(key string) []int { return typed[[]int](p, key) }

func typed[T any](p Props, key string) T {
	value, _ := p.Get(key).(T)
	return value
}

func readKey(r *wire.Reader) (key string, kind int) {
	head := r.Uint()
	kind = int(head & (1<<kindBits - 1))
	switch common := head >> kindBits; {
	case common == 0:
		return r.Text(), kind
	case common <= uint64(len(commonKeys)):
		return commonKeys[common-1], kind
	}
	r.Fail()
	return "", kind
}

func readValue(r *wire.Reader, kind int) any {
	switch kind {
	case kindText:
		return r.Text()
	case kindInt:
		return r.Int()
	case kindFloat:
		return math.Float64frombits(r.Fixed64())
	case kindBool:
		return r.Int() != 0
	case kindTexts:
		return wire.ReadList(r, func(v *string) { *v = r.Text() })
	case kindInts:
		return wire.ReadList(r, func(v *int) { *v = r.Int() })
	}
	r.Fail()
	return nil
}

// skipValue passes over the frequent kinds without allocating.
func skipValue(r *wire.Reader, kind int) {
	switch kind {
	case kindText:
		r.Text()
	case kindInt, kindBool:
		r.Uint()
	case kindTexts:
		for range r.Count() {
			r.Text()
		}
	default:
		readValue(r, kind)
	}
}
