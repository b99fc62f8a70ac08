//go:build !linux && !darwin && !windows

package identity

import "syscall"

func numberAndBirth(path string) (number uint64, created int64, err error) {
	var stat syscall.Stat_t
	err = syscall.Stat(path, &stat)
	return uint64(stat.Ino), 0, err
}
