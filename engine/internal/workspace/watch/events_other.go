//go:build !linux

package watch

import "errors"

// macOS would need a descriptor for every file, and Windows does not order the events of different folders.
func eventsAreComplete(string) error { return errors.ErrUnsupported }
