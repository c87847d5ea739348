package db

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// diskSpace returns zeros if the disk does not say.
func diskSpace(file *os.File) (free, total int64) {
	dir := file.Name()
	if info, err := file.Stat(); err == nil && !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	var available, size uint64
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil || windows.GetDiskFreeSpaceEx(name, &available, &size, nil) != nil {
		return 0, 0
	}
	return int64(available), int64(size)
}
