"""The keys of what the study editor shows. They name places, so a new name keeps them."""

from dataclasses import dataclass

from hre_studio.study.config.study import FOLDERS, Study, file_of
from hre_studio.study.config.views import StudyGroup, StudyPhase
from hre_studio.study.lists.level_list import Entry, EntryKey, Key, Pool, VariantKey


@dataclass(frozen=True, slots=True)
class GroupRef:
    """A group's row."""

    row: int

    def find(self, study: Study) -> StudyGroup:
        return list(study.groups.values())[self.row]


@dataclass(frozen=True, slots=True)
class ConsentRef:
    """The welcome page with which a group starts."""

    group: GroupRef


@dataclass(frozen=True, slots=True)
class PhaseRef:
    """A phase's card."""

    group: GroupRef
    index: int

    def find(self, study: Study) -> StudyPhase:
        return self.group.find(study).phases[self.index]

    def address(self, study: Study) -> tuple[str, int]:
        """The group's name and the index, as the edits take them."""
        return self.group.find(study).name, self.index


@dataclass(frozen=True, slots=True)
class PoolRef:
    """One use of a pool. Without a phase, `place` is the pool's index in the list."""

    phase: PhaseRef | None
    place: int

    def name(self, study: Study) -> str:
        if self.phase:
            return self.phase.find(study).pools[self.place]
        return study.level_list.pools[self.place].name

    def find(self, study: Study) -> Pool | None:
        """None if the phase names a pool that the list lacks."""
        if self.phase:
            return study.pools.get(self.name(study))
        return study.level_list.pools[self.place]


@dataclass(frozen=True, slots=True)
class EntryRef:
    """The tile of a level or slide in one use of its pool."""

    pool: PoolRef
    key: EntryKey | VariantKey

    def find(self, study: Study) -> Entry:
        entry = study.level_list.find(self.key)
        assert isinstance(entry, Entry)
        return entry


@dataclass(frozen=True, slots=True)
class FileRef:
    """A level or slide file. It has a tile of its own while no pool holds it."""

    type: str
    name: str

    @staticmethod
    def at(file: str | None) -> "FileRef | None":
        for type_, folder in FOLDERS.items():
            if file and file.startswith(folder):
                return FileRef(type_, file.removeprefix(folder))
        return None

    @property
    def file(self) -> str:
        return FOLDERS[self.type] + self.name


@dataclass(frozen=True, slots=True)
class TextRef:
    """A slide's block by its index, or a level's text box by its id."""

    file: FileRef
    key: int


Ref = GroupRef | ConsentRef | PhaseRef | PoolRef | EntryRef | FileRef


def file_behind(study: Study, ref: object) -> FileRef | None:
    """The file that a tile shows, if the study has it."""
    if isinstance(ref, EntryRef):
        entry = ref.find(study)
        ref = FileRef.at(file_of(entry.type, entry.name))
    return ref if isinstance(ref, FileRef) and ref.file in study.files else None


def list_key(study: Study, ref: object) -> Key | None:
    if isinstance(ref, PoolRef) and (pool := ref.find(study)):
        return pool.key
    return ref.key if isinstance(ref, EntryRef) else None


def phase_of(ref: object) -> PhaseRef | None:
    ref = ref.pool if isinstance(ref, EntryRef) else ref
    return ref.phase if isinstance(ref, PoolRef) else ref if isinstance(ref, PhaseRef) else None


def group_of(ref: object) -> GroupRef | None:
    if owner := ref if isinstance(ref, ConsentRef) else phase_of(ref):
        return owner.group
    return ref if isinstance(ref, GroupRef) else None
