//go:build linux || darwin || freebsd

package db

import (
	"os"
	"syscall"
)

// diskSpace returns zeros if the disk does not say.
func diskSpace(file *os.File) (free, total int64) {
	var disk syscall.Statfs_t
	if syscall.Fstatfs(int(file.Fd()), &disk) != nil {
		return 0, 0
	}
	block := int64(disk.Bsize) //nolint:unconvert // its type differs between systems
	return int64(disk.Bavail) * block, int64(disk.Blocks) * block
}
