import os

from lancehead.engine.recorded import recorded_settings


def test_no_path_is_recorded_and_tables_count_by_their_names(tmp_path):
    def recorded(*folders):
        outputs = [(name, str(tmp_path / f"{folders[0]}.out")) for name in ("Debug Log File", "HashFile")]
        return recorded_settings([("SyzygyPath", os.pathsep.join(str(tmp_path / it) for it in folders)), *outputs])

    for name in ("all/KQvK.rtbw", "all/KQvK.rtbz", "all/notes.txt", "wdl/KQvK.rtbw", "dtz/KQvK.rtbz"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert recorded("all") == recorded("wdl", "dtz") != recorded("wdl")
    assert recorded("missing") != recorded("also missing")
    assert tmp_path.name not in str([recorded("all"), recorded("missing")])
