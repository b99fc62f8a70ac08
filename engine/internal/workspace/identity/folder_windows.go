package identity

import (
	"os"
	"syscall"
)

func numberAndBirth(path string) (number uint64, created int64, err error) {
	folder, err := os.Open(path)
	if err != nil {
		return 0, 0, err
	}
	defer folder.Close()
	var info syscall.ByHandleFileInformation
	err = syscall.GetFileInformationByHandle(syscall.Handle(folder.Fd()), &info)
	return uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow), info.CreationTime.Nanoseconds(), err
}
