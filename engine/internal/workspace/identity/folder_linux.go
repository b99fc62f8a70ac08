package identity

import (
	"golang.org/x/sys/unix"
)

func numberAndBirth(path string) (number uint64, created int64, err error) {
	var extended unix.Statx_t
	if unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_INO|unix.STATX_BTIME, &extended) == nil && extended.Mask&unix.STATX_BTIME != 0 {
		return extended.Ino, extended.Btime.Sec*1e9 + int64(extended.Btime.Nsec), nil
	}
	var plain unix.Stat_t
	err = unix.Stat(path, &plain)
	return plain.Ino, 0, err
}
