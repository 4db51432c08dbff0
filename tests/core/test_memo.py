from hre_studio.core.memo import last_remembered


def test_result_is_kept_for_the_very_same_level_only():
    copy = last_remembered(lambda level: list(level))
    level, equal, other = [1], [1], [2]
    assert copy(level) is (first := copy(level))
    assert copy(equal) is not first
    assert (copy(other), copy(level)) == ([2], [1])
