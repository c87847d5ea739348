//go:build !linux && !darwin && !freebsd && !windows

package db

import "os"

func diskSpace(*os.File) (free, total int64) { return 0, 0 }
