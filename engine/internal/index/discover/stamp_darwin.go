package discover

import (
	"io/fs"
	"syscall"
	"time"
)

const clockTick = time.Millisecond

func fileClock() int64 { return time.Now().UnixNano() }

// changeStamp is the inode's change time, which, unlike the modification time, no tool can set back.
func changeStamp(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctimespec.Nano() }
