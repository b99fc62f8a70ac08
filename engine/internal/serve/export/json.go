package export

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
)

// writeJSON writes networkx's node-link form, a record to a line.
func writeJSON(j *job, out *bufio.Writer) error {
	about, err := json.Marshal(map[string]string{"project": j.view.Project.Name})
	if err != nil {
		return err
	}
	r := j.records()
	fmt.Fprintf(out, `{"format":%d,"directed":true,"multigraph":true,"graph":%s`, formatVersion, about)
	err = cmp.Or(writeList(out, "nodes", r.nodes()), writeList(out, "edges", r.edges()))
	fmt.Fprintln(out, "}")
	return err
}

func writeList[T any](out *bufio.Writer, name string, items iter.Seq[T]) error {
	fmt.Fprintf(out, ",\n%q:[", name)
	separator := "\n"
	for item := range items {
		data, err := json.Marshal(item)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s%s", separator, data)
		separator = ",\n"
	}
	_, err := out.WriteString("\n]")
	return err
}
