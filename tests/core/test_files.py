import errno
import os
import stat

import pytest

from hre_studio.core.files import (
    MAX_BYTES,
    UTF8,
    decode,
    read_capped,
    visible_files,
    write_atomically,
    write_first_free,
    write_new,
)
from hre_studio.core.problems import LevelError
from tests.support.commands import written

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def old(tmp_path):
    return written(tmp_path / "level.txt", b"the old level")


def fill_disk(monkeypatch, at_write):
    """That write gets half of its bytes onto the disk, and fails."""
    writes = []

    def fsync(descriptor):
        writes.append(descriptor)
        if len(writes) == at_write:
            os.ftruncate(descriptor, 2)
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)


def test_save_replaces_the_file_and_leaves_no_draft(old):
    write_atomically(old, b"new")
    assert old.read_bytes() == b"new"
    assert list(old.parent.iterdir()) == [old]


def test_file_with_the_longest_name_can_be_saved(tmp_path):
    write_atomically(path := tmp_path / ("n" * 255), b"new")
    assert path.read_bytes() == b"new"


@posix_only
def test_reader_that_has_the_file_open_never_sees_half_a_save(old):
    with old.open("rb") as reader:
        write_atomically(old, b"new")
        assert reader.read() == b"the old level"


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_save_keeps_permissions(old, mode):
    old.chmod(mode)
    write_atomically(old, b"new")
    assert stat.S_IMODE(old.stat().st_mode) == mode


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives files away")
def test_save_by_root_keeps_the_owner(old):
    os.chown(old, 1234, 5678)
    write_atomically(old, b"new")
    assert (old.stat().st_uid, old.stat().st_gid) == (1234, 5678)


@posix_only
def test_save_goes_through_a_symbolic_link(old):
    link = old.with_name("link.txt")
    link.symlink_to(old.name)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert old.read_bytes() == b"new"


@posix_only
def test_save_keeps_hard_links(old):
    link = old.with_name("link.txt")
    link.hardlink_to(old)
    write_atomically(old, b"new")
    assert link.read_bytes() == b"new"
    assert set(old.parent.iterdir()) == {old, link}


def test_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"the old level"


def test_folder_that_is_gone_is_not_made_again(tmp_path):
    with pytest.raises(FileNotFoundError):
        write_atomically(tmp_path / "gone" / "level.txt", b"new")
    assert not list(tmp_path.iterdir())


def test_folder_is_not_replaced_by_a_file(tmp_path):
    with pytest.raises(OSError, match="regular file"):
        write_atomically(tmp_path, b"new")


def test_full_disk_leaves_the_old_file_whole(old, monkeypatch):
    fill_disk(monkeypatch, at_write=1)
    with pytest.raises(OSError, match="No space"):
        write_atomically(old, b"the new level")
    assert old.read_bytes() == b"the old level"
    assert list(old.parent.iterdir()) == [old]


@posix_only
@pytest.mark.parametrize("at_write", [1, 2])
def test_full_disk_leaves_a_hard_linked_file_whole(old, monkeypatch, at_write):
    old.with_name("link.txt").hardlink_to(old)
    fill_disk(monkeypatch, at_write)
    with pytest.raises(OSError, match="No space"):
        write_atomically(old, b"the new level")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"the old level"] * 2


def test_huge_file_is_read_only_up_to_the_limit(old):
    os.truncate(old, 60_000_000)
    assert len(read_capped(old)) == MAX_BYTES + 1


def test_size_limit_is_four_megabytes():
    assert len(decode(b" " * 4 * 2**20, UTF8, "")) == 4 * 2**20
    with pytest.raises(LevelError, match="4 MB"):
        decode(b" " * (4 * 2**20 + 1), UTF8, "")


def test_undecodable_byte_is_named_with_its_line():
    with pytest.raises(LevelError, match=r"0xA7.*Advice") as caught:
        decode(b"\xef\xbb\xbfone\ntwo\n\xa7", UTF8, "Advice.")
    assert [(p.code, p.line) for p in caught.value.problems] == [("encoding", 3)]


def test_folder_is_listed_by_name_without_what_is_hidden(tmp_path):
    for name in ("B", "a", "sub/c", ".hidden", ".git/d", "sub/.e"):
        written(tmp_path / name, "")
    found = [path.relative_to(tmp_path).as_posix() for path in visible_files(tmp_path, pytest.fail)]
    assert found == ["a", "B", "sub/c"]


@posix_only
def test_listing_skips_pipes_and_link_loops(old):
    os.mkfifo(old.with_name("pipe"))
    old.with_name("loop").symlink_to(".")
    assert visible_files(old.parent, pytest.fail) == [old]


@posix_only
@pytest.mark.parametrize("target", ["nowhere", "x" * 300, "zlink"])
def test_listing_keeps_a_broken_link_for_its_reader_to_report(old, target):
    old.with_name("zlink").symlink_to(target)
    assert visible_files(old.parent, pytest.fail) == [old, old.with_name("zlink")]


@posix_only
def test_listing_enters_a_linked_folder_once_and_prefers_its_plain_path(tmp_path):
    for name in ("in/real/a", "outside/b"):
        written(tmp_path / name, "")
    for link, target in {"alias": "real", "x": "../outside", "y": "../outside"}.items():
        (tmp_path / "in" / link).symlink_to(target)
    found = visible_files(tmp_path / "in", pytest.fail)
    assert found == [tmp_path / "in/real/a", tmp_path / "in/x/b"]


def test_save_clears_the_draft_that_a_kill_left(old):
    written(old.with_name(".hre-studio-0123456789ab.tmp"), b"half")
    write_atomically(old, b"new")
    assert list(old.parent.iterdir()) == [old]


def test_save_spares_the_draft_of_a_save_that_is_under_way(old, monkeypatch):
    fsync, other = os.fsync, old.with_name("other.txt")

    def save_meanwhile(_):
        monkeypatch.setattr(os, "fsync", fsync)
        write_atomically(other, b"other")

    monkeypatch.setattr(os, "fsync", save_meanwhile)
    write_atomically(old, b"new")
    assert {p: p.read_bytes() for p in old.parent.iterdir()} == {old: b"new", other: b"other"}


def test_new_file_never_replaces_one(old):
    with pytest.raises(FileExistsError):
        write_new(old, b"new")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"the old level"]


@posix_only
def test_first_free_name_is_neither_a_file_nor_a_broken_link(old):
    link, free = old.with_name("link.txt"), old.with_name("free.txt")
    link.symlink_to("gone.txt")
    assert write_first_free([old, link, free], b"new") == free
    assert (old.read_bytes(), link.exists(), free.read_bytes()) == (b"the old level", False, b"new")
