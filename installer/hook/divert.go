package hook

import (
	"bufio"
	"bytes"
	"io"
	"sync"
)

// Divert passes a server's input through, unless it starts with a hook's event. Then answer gets it, and
// the server sees an empty input. Agents that borrow Claude Code's hooks may drop their arguments.
func Divert(in io.Reader, answer func(event io.Reader)) io.Reader {
	const pipeBytes = 64 << 10
	input := bufio.NewReaderSize(in, pipeBytes)
	return lazyReader(sync.OnceValue(func() io.Reader {
		_, _ = input.Peek(1) // waits for the first bytes; the next read meets any error again
		start, _ := input.Peek(input.Buffered())
		if bytes.Contains(start, []byte(`"jsonrpc"`)) || !namesEvent(start) {
			return input
		}
		answer(input)
		return bytes.NewReader(nil)
	}))
}

func namesEvent(input []byte) bool {
	return bytes.Contains(input, []byte(`"hook_event_name"`)) || bytes.Contains(input, []byte(`"hookEventName"`))
}

// lazyReader chooses its source on the first read, so that the server need not wait to start.
type lazyReader func() io.Reader

func (r lazyReader) Read(p []byte) (int, error) { return r().Read(p) }
