package watch

import (
	"errors"

	"golang.org/x/sys/unix"
)

// eventsAreComplete fails for file systems that others can change without this kernel knowing.
func eventsAreComplete(root string) error {
	const virtualBoxMagic = 0x786f4256
	var info unix.Statfs_t
	if err := unix.Statfs(root, &info); err != nil {
		return err
	}
	switch uint32(info.Type) {
	case unix.NFS_SUPER_MAGIC, unix.SMB_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.FUSE_SUPER_MAGIC,
		unix.V9FS_MAGIC, unix.CEPH_SUPER_MAGIC, unix.AFS_FS_MAGIC, virtualBoxMagic:
		return errors.New("the folder is on a shared file system")
	}
	return nil
}
