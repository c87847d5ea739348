//go:build !linux && !darwin && !freebsd && !windows

package store

import "os"

func diskSpace(*os.File) (free, total int64) { return 0, 0 }
