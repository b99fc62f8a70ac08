package identity

import "syscall"

func numberAndBirth(path string) (number uint64, created int64, err error) {
	var stat syscall.Stat_t
	err = syscall.Stat(path, &stat)
	return stat.Ino, stat.Birthtimespec.Nano(), err
}
