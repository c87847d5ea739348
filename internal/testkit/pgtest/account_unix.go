//go:build unix

package pgtest

import (
	"errors"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"

	"arcade.example/arcade/internal/testkit"
)

const supported = true

// account is who PostgreSQL runs as. The zero value is the test's own user.
type account struct{ credential *syscall.Credential }

// unprivileged picks "nobody" for root, whom PostgreSQL refuses.
func unprivileged() (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return account{}, err
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	return account{&syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, errors.Join(uidErr, gidErr)
}

func (a account) own(paths ...string) (err error) {
	if a.credential != nil {
		for _, path := range paths {
			err = errors.Join(err, os.Chown(path, int(a.credential.Uid), int(a.credential.Gid)))
		}
	}
	return err
}

func (a account) run(cmd *exec.Cmd) {
	cmd.SysProcAttr = testkit.EndWithTests(syscall.SIGQUIT) // PostgreSQL's immediate shutdown
	cmd.SysProcAttr.Credential = a.credential
}
