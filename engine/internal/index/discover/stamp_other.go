//go:build !linux && !darwin

package discover

import (
	"io/fs"
	"time"
)

// Windows stamps files from a clock that ticks 64 times a second.
const clockTick = 20 * time.Millisecond

func fileClock() int64 { return time.Now().UnixNano() }

func changeStamp(info fs.FileInfo) int64 { return info.ModTime().UnixNano() }
