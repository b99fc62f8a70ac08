package index

import (
	"io"
	"os"
	"runtime"
	"time"

	"github.com/cespare/xxhash/v2"
)

// FactsVersion identifies this build of the program. An index is used only by the build that wrote it, so no change
// of extraction, resolution or layout can meet older data. It is taken at the start, before an update can replace the file.
var FactsVersion = ownBuild()

// headBytes of an executable hold the linker's build ID, which is a hash of all that went into it.
const headBytes = 64 << 10

// runningProgram is the file that this process runs. Linux still has it after an upgrade has replaced or removed it.
func runningProgram() (string, error) {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe", nil
	}
	return os.Executable()
}

func ownBuild() int {
	if self, err := runningProgram(); err == nil {
		if build, err := buildOf(self); err == nil {
			return build
		}
	}
	return int(time.Now().UnixMicro()) // a build that cannot be told is like no other
}

// ownProgram starts this very build. The installed file comes first, so that lists of processes show its name.
func ownProgram() (string, error) {
	self, err := os.Executable()
	if build, _ := buildOf(self); build != FactsVersion {
		return runningProgram()
	}
	return self, err
}

func buildOf(executable string) (int, error) {
	file, err := os.Open(executable)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	digest := xxhash.New()
	_, err = io.Copy(digest, io.LimitReader(file, headBytes))
	return int(digest.Sum64() >> 11), err // as much as a JSON number holds
}
