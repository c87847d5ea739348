package main

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

const diskSize = 4 << 20

func smallDisk(t *testing.T, flags uintptr) string {
	t.Helper()
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", flags, "size=4m"); err != nil {
		t.Skipf("this test needs root, to mount a small tmpfs: %v", err)
	}
	t.Cleanup(func() {
		if err := syscall.Unmount(dir, syscall.MNT_DETACH); err != nil {
			t.Error(err)
		}
	})
	return dir
}

func TestAReadOnlyFolderGetsTheCauseAndTheRemedy(t *testing.T) {
	refuse(t, exitFailed, serveWith("--data", smallDisk(t, syscall.MS_RDONLY)), "read-only", "make it writable", "--data")
}

func TestOnAFullDiskAMoveIsRefusedAndPlayResumesOnceThereIsRoom(t *testing.T) {
	disk := smallDisk(t, 0)
	data, ballast := filepath.Join(disk, "data"), filepath.Join(disk, "ballast")
	server := arcade.Serve(t, "--data", data)
	client, ann := connect(t, server, "ann"), &witness{label: "ann", game: "pig"}
	ann.sit(client)
	if err := os.WriteFile(ballast, make([]byte, diskSize), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("filling the disk: %v", err)
	}

	if last := ann.play(func() {}); last.Code != "unavailable" {
		t.Fatalf("on a full disk: %s", last.Raw)
	}
	if stored := ann.stored(client).Steps; len(stored) != len(ann.steps) {
		t.Errorf("%d steps were shown and %d stored", len(ann.steps), len(stored))
	}
	server.WaitFor("full")
	backup := filepath.Join(disk, "arcade.backup")
	refuse(t, exitFailed, []string{"backup", "--data", data, backup}, "no backup was written")
	if _, err := os.Stat(backup); err == nil {
		t.Error("a broken backup was left behind")
	}

	if err := os.Remove(ballast); err != nil {
		t.Fatal(err)
	}
	ann.state = ann.stream.Decision()
	if last := ann.play(func() {}); last.Type != "over" {
		t.Fatalf("with room again: %s", last.Raw)
	}
	server.Kill()
	ann.audit(t, connect(t, arcade.Serve(t, "--data", data), "ann"))
}

func TestARestoreByRootLeavesTheServiceItsFiles(t *testing.T) {
	const service = 65532
	source, data, backup := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "arcade.backup")
	if err := os.Chown(data, service, service); err != nil || os.Geteuid() != 0 {
		t.Skipf("this test needs root, to give a folder away: %v", err)
	}
	arcade.Serve(t, "--data", source).Stop()
	succeed(t, "backup", "--data", source, backup)
	writeFile(t, filepath.Join(data, "notes"), "root's own")
	succeed(t, "restore", "--data", data, backup)
	succeed(t, "restore", "--data", data, "--force", backup)
	files, err := listFiles(data)
	if err != nil || len(files) < 3 {
		t.Fatalf("%v, %v", files, err)
	}
	for name, file := range files {
		if user, _ := owner(file); (user == service) == (name == "notes") {
			t.Errorf("%s belongs to user %d", name, user)
		}
	}
}
