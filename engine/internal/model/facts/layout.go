package facts

import (
	"fmt"
	"io"
	"reflect"

	"github.com/cespare/xxhash/v2"
)

// Layout changes with the fields of File and of all that it holds. It is the same on every platform, so it tells
// whether facts from another machine can be decoded. It says nothing of whether they are right.
func Layout() uint64 {
	digest := xxhash.New()
	describeType(digest, reflect.TypeFor[File](), map[reflect.Type]bool{})
	return digest.Sum64()
}

func describeType(out io.Writer, t reflect.Type, seen map[reflect.Type]bool) {
	_, _ = fmt.Fprintln(out, t, t.Kind())
	if seen[t] {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		describeType(out, t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			_, _ = fmt.Fprintln(out, field.Name)
			describeType(out, field.Type, seen)
		}
	}
}
