import numpy as np
import pytest

import drillbay as db
from tests.support.command_line import drillbay
from tests.support.packs import DRILLS
from tests.support.research import COUNTER, ball, python_blocks, scene, write_plugin
from tests.support.small_pack import SMALL, write_small


class Unmarked(db.Component):
    seconds: float = 0.0


class Labelled(db.Component):
    condition = db.Int("a study's own label has this name")


@pytest.fixture
def plugin():
    return db.Plugin("trial")


def test_a_component_is_in_the_hash_and_the_snapshot(plugin):
    @plugin.component
    class Heat(db.Component):
        kelvin = db.Float("K", 293.0)

    @plugin.system("after_physics")
    def warm(world, dt):
        world.table(Heat)["kelvin"][world.rows(Heat)] += 240.0 * dt

    sim = scene(ball(components={"Heat": {}}), plugins=plugin)
    sim.step(ticks=7)
    snapshot, digest = sim.snapshot(), sim.state_hash()
    assert sim.world.get("ball", Heat).kelvin == pytest.approx(300.0)
    sim.world.get("ball", Heat).kelvin = 0.0
    assert sim.state_hash() != digest
    sim.restore(snapshot)
    assert sim.state_hash() == digest


def test_stages_run_in_order_round_the_physics(plugin):
    seen = []
    for stage in ("after_physics", "before_physics", "input"):

        def look(world, dt, stage=stage):
            seen.append((stage, world.get("ball", db.Body).velocity[1]))

        look.__name__ = stage
        plugin.system(stage)(look)
    scene(ball(), plugins=plugin).step()
    fall = pytest.approx(-9.81 / 240)
    assert seen == [("input", 0.0), ("before_physics", 0.0), ("after_physics", fall)]


def test_a_kernel_s_force_holds_a_body_against_gravity(plugin):
    @db.kernel
    def lift(rows, bodies, gain):
        for row in rows:
            bodies[row].velocity[1] += gain

    @plugin.system("before_physics")
    def buoy(world, dt):
        lift(world.rows(db.Body), world.table(db.Body), 9.81 * dt)

    sim = scene(ball(), plugins=plugin)
    sim.step(ticks=100)
    assert sim.world.get("ball", db.Body).velocity[1] == pytest.approx(0.0, abs=1e-9)


def test_a_replaced_system_no_longer_runs(plugin):
    @plugin.system(replace="grab")
    def never(world, dt):
        pass

    def held(plugins):
        sim = scene(ball(position=(0, 0.03, 0), grabbable=True), plugins=plugins)
        given = sim.standing()
        given.left.move_to((0.0, 0.03, 0.0))
        sim.step(given, 3)
        given.left.squeeze = 1.0
        sim.step(given, 3)
        return sim.world.get("ball", db.Body).holders

    assert (held(()), held(plugin)) == (1, 0)


@pytest.mark.parametrize("name", ["grab", "motion", "snap", "recall", "hazard", "line"])
def test_the_rest_of_the_tick_needs_no_replaceable_system(plugin, name):
    @plugin.system(replace=name)
    def nothing(world, dt):
        pass

    sim = scene(ball(position=(0, 0.2, 0), grabbable=True), plugins=plugin)
    sim.step(ticks=360)
    assert sim.world.get("ball", db.Pose).position[1] == pytest.approx(0.03, abs=2e-3)


def test_entities_made_in_a_tick_grow_the_world_and_leave_its_physics_alone(plugin):
    @plugin.component
    class Crumb(db.Component):
        born = db.Int("tick")

    @plugin.system("before_physics")
    def scatter(world, dt):
        for row in world.rows(Crumb):
            if world.get(row, Crumb).born < world.ticks - 50:
                world.delete(row)
        for _ in range(3):
            world.add(world.create(), Crumb, born=world.ticks)

    sim, plain = (scene(ball(position=(0, 0.3, 0)), plugins=each) for each in (plugin, ()))
    for each in (sim, plain):
        each.step(ticks=100)
    assert len(sim.world.rows(Crumb)) == 3 * 51
    assert sim.result()["objects"] == plain.result()["objects"]


def test_a_pack_gives_settings_values_and_links():
    plugin = db.Plugin("ropes", settings={"sag": 0.1, "knots": 2})

    @plugin.component
    class Rope(db.Component):
        end = db.Link("the other end")
        offset = db.Floats(3, "m")

    @plugin.measure
    def sag(world):
        return world.settings["sag"] * world.settings["knots"]

    tied = ball("a", components={"Rope": {"end": "b", "offset": [1, 2, 3]}})
    keys = {"objects": [tied, ball("b", (0.3, 1, 0))], "plugins": {"ropes": {"sag": 0.5}}}
    sim = db.Simulation(db.load_pack(keys, overrides={"plugins.ropes.knots": 4}, plugins=plugin))
    rope = sim.world.get("a", Rope)
    assert (rope.end, rope.offset.tolist()) == (sim.world.row("b"), [1, 2, 3])
    assert sim.result()["measures"] == {"ropes.sag": 2.0}
    with pytest.raises(db.DrillbayError, match='needs the plugin "ropes"'):
        db.load_pack(keys)


def test_a_plugin_sounds_vibrates_and_emits(plugin):
    @plugin.system("after_physics")
    def signal(world, dt):
        if world.ticks == 2:
            world.sound("click", (1, 2, 3))
            world.emit("marker", size=np.float64(1.5))
            world.vibrate(world.hands[1], 0.7)

    sim = scene(ball(), plugins=plugin)
    sim.step(ticks=3)
    assert sim.events == [
        {"t": 3 / 240, "type": "sound", "cue": "click", "position": [1, 2, 3]},
        {"t": 3 / 240, "type": "marker", "size": 1.5},
    ]
    assert [sim._sim.buzz(side) for side in (0, 1)] == [0.0, 0.7]


@pytest.mark.parametrize(
    ("draw", "area"),
    [
        (lambda canvas, tint: canvas.sphere((0, 1.5, 0), 0.1, tint), np.pi * 0.1**2),
        (lambda canvas, tint: canvas.box((0, 1.5, 0), (0.3, 0.1, 0.001), tint), 0.03),
        (lambda canvas, tint: canvas.line((-0.2, 1.5, 0), (0.2, 1.5, 0), tint, 0.04), 0.0173),
        (lambda canvas, tint: canvas.sphere([(-0.2, 1.5, 0), (0.2, 1.5, 0)], 0.05, tint), 0.0157),
    ],
)
def test_a_drawing_covers_its_area_in_its_colour(plugin, gl, draw, area):
    plugin.draw(lambda world, canvas: draw(canvas, (1.0, 0.0, 1.0)))
    sim = scene(ball(position=(0.5, 0.03, 0)), plugins=plugin)
    picture = sim.render((240, 240), eye=(0, 1.5, 1), target=(0, 1.5, 0)).astype(int)
    covered = np.sum((picture[..., 0] + picture[..., 2] > 440) & (picture[..., 1] < 110))
    assert covered / (120 / np.tan(np.radians(35))) ** 2 == pytest.approx(area, rel=0.2)


@pytest.mark.parametrize(
    "write",
    [
        lambda world: world.table(db.Pose)["position"].fill(0.0),
        lambda world: setattr(world.get("ball", db.Body), "mass", 2.0),
        lambda world: world.emit("noise"),
        lambda world: world.create(),
    ],
)
def test_a_measure_cannot_change_the_world(plugin, write):
    plugin.measure(write)
    sim = scene(ball(), plugins=plugin)
    before = sim.state_hash()
    with pytest.warns(UserWarning, match="read-only"):
        assert list(sim.result()["measures"].values()) == [None]
    assert sim.state_hash() == before


@pytest.mark.parametrize(
    ("misuse", "said"),
    [
        (lambda plugin: plugin.system("before_physic"), "before_physics"),
        (lambda plugin: plugin.system(replace="body"), "not known"),
        (lambda plugin: plugin.system(print), "give a stage"),
        (lambda plugin: plugin.goal("place"), "built-in goal"),
        (lambda plugin: plugin.component(type("Body", (db.Component,), {})), "own name"),
        (lambda plugin: plugin.component(Unmarked), "seconds is no column"),
        (lambda plugin: plugin.component(Labelled), "Labelled.condition"),
        (lambda plugin: plugin.system("input")(lambda world, dt: (yield)), "never run"),
        (lambda plugin: db.Plugin("two words"), "cannot name a plugin"),
        (lambda plugin: db.Plugin("a", settings={"b": [1]}), "not a bool"),
    ],
)
def test_a_mistaken_declaration_names_its_cause(plugin, misuse, said):
    with pytest.raises(db.DrillbayError, match=said):
        misuse(plugin)


def test_two_plugins_cannot_replace_one_system():
    plugins = [db.Plugin("one"), db.Plugin("two")]
    for each in plugins:
        each.system(replace="grab")(lambda world, dt: None)
    with pytest.raises(db.DrillbayError, match='"one" and "two" both'):
        scene(ball(), plugins=plugins)


def test_a_goal_s_keys_are_checked_and_one_with_no_plan_stops_the_autopilot(plugin):
    @plugin.goal("high")
    class High(db.Goal):
        target: str
        height: float = 0.5

        def __post_init__(self):
            if self.height < 0:
                raise ValueError("a height cannot be negative")

        def met(self, world):
            return world.get(self.target, db.Pose).position[1] > self.height

    def asking(**keys):
        steps = [{"goal": {"type": "high", **keys}}]
        return scene(ball(position=(0, 0.03, 0)), steps=steps, plugins=plugin)

    for keys, said in [
        ({}, "target"),
        ({"target": "bal"}, "ball"),
        ({"target": "ball", "height": "tall"}, "height"),
        ({"target": "ball", "height": -1}, "cannot be negative"),
    ]:
        with pytest.raises(db.DrillbayError, match=said):
            asking(**keys)
    sim = asking(target="ball")
    with pytest.raises(db.DrillbayError, match="no `play` method"):  # noqa: PT012
        for given in sim.autopilot():
            sim.step(given)
    sim.world.get("ball", db.Pose).position[1] = 0.6
    sim.step()
    assert sim.finished


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = 1", "there is no plugin in it"),
        ("x = (", "plugin.py:2: "),
        (COUNTER.replace("tally.place = ", "raise SystemExit(0) #"), "SystemExit"),
        ("import nowhere", "plugin.py:2: "),
        (COUNTER.replace('settings["gain"]', 'settings["gian"]'), "plugin.py:16: "),
        (COUNTER.replace("tally.place = ", 'world.get("block", db.Body).mass = 0 #'), "in count"),
    ],
    ids=["empty", "syntax", "exit", "import", "system", "value"],
)
def test_a_fault_in_a_file_names_the_place_and_exits_2(tmp_path, source, said):
    file = write_plugin(tmp_path, source)
    ran = drillbay("run", write_small(tmp_path), "--headless", "--plugin", file)
    assert ran.code == 2
    assert said in ran.err
    assert "Traceback" not in ran.err


def test_an_installed_plugin_loads_only_when_it_is_named(tmp_path, monkeypatch):
    write_plugin(tmp_path, COUNTER, "counting_study.py")
    (info := tmp_path / "counting_study-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: counting-study\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[drillbay.plugins]\ncounter = counting_study:plugin\n")
    monkeypatch.syspath_prepend(tmp_path)
    pack, attempt = write_small(tmp_path), tmp_path / "a.attempt"
    run = ("run", pack, "--headless", "--seconds", 0.5, "--json")
    assert drillbay(*run).json["plugins"] == []
    named = drillbay(*run, "--plugin", "counter", "--record", attempt).json
    assert named["measures"] == {"counter.total": pytest.approx(0.5)}
    assert drillbay("replay", attempt, "--verify", "--json").json["verified"]
    assert "measures" in db.Simulation(db.load_pack(SMALL | {"plugins": {"counter": {}}})).result()


def test_the_manual_s_plugin_counts_the_time_in_a_hand(tmp_path, gl):
    [source] = python_blocks("plugins.md")
    (file := tmp_path / "wear.py").write_text(source, encoding="utf-8")
    pack, picture = write_small(tmp_path), tmp_path / "a.png"
    words = "--headless", "--json", "--set", "plugins.wear.limit=0", "--screenshot", picture
    result = drillbay("run", pack, "--plugin", file, *words).json
    times = {event["type"]: event["t"] for event in result["events"]}
    held = times["released"] - times["grabbed"]
    assert result["measures"]["wear.held_s"] == pytest.approx(held, abs=0.005)


def test_a_replacement_for_snap_seats_a_part_from_afar_and_passes_the_step(plugin):
    @plugin.system(replace="snap")
    def eager(world, dt):
        for hand in world.hands:
            if (held := world.get(hand, db.Grip).held) != -1:
                assert not world.snap(held, "bell")
                assert world.snap(held, world.zones(held)[0])

    sim = db.Simulation(db.load_pack(SMALL, plugins=plugin))
    given = sim.standing()
    given.right.move_to((0.1, 0.02, 0.2))
    sim.step(given, 3)
    given.right.squeeze = 1.0
    sim.step(given, 10)
    assert sim.world.step_id == "ring"
    block = sim.result()["objects"]["block"]
    assert (block["state"], block["position"]) == ("snapped", [-0.1, 0.02, 0.2])


def test_a_closed_hand_can_be_made_to_let_go(plugin):
    @plugin.system("before_physics")
    def slip(world, dt):
        if world.ticks == 30:
            world.release("right")

    sim = scene(ball(position=(0, 0.3, 0), grabbable=True, dynamic=False), plugins=plugin)
    given = sim.standing()
    given.right.move_to((0.0, 0.3, 0.0))
    sim.step(given, 3)
    given.right.squeeze = 1.0
    sim.step(given, 300)
    assert [event["type"] for event in sim.events][:2] == ["grabbed", "released"]
    assert sim.world.get("ball", db.Pose).position[1] == pytest.approx(0.03, abs=2e-3)


@pytest.mark.filterwarnings("ignore:.*ZeroDivisionError")
def test_a_run_sets_up_once_and_keeps_its_result_if_a_measure_fails(tmp_path):
    source = COUNTER.replace("return world", "return 1 / 0 #")
    source = source.replace("def begin(world):", "def begin(world):\n    print('set up')")
    file, attempt = write_plugin(tmp_path, source), tmp_path / "a.attempt"
    ran = drillbay(
        "run", write_small(tmp_path), "--headless", "--plugin", file, "--record", attempt
    )
    assert (ran.code, ran.out.count("set up")) == (0, 1)
    result = db.read_attempt(attempt).result
    assert (result["outcome"], result["measures"]) == ("passed", {"counter.total": None})


@pytest.mark.parametrize("name", DRILLS)
def test_a_plugin_that_does_nothing_changes_nothing(plugin, name):
    for stage in ("input", "before_physics", "after_physics"):

        def idle(world, dt):
            pass

        idle.__name__ = stage
        plugin.system(stage)(idle)
    plain, plugged = (db.Simulation(db.load_pack(name, plugins=each)) for each in ((), plugin))
    for given in plain.autopilot():
        plain._sim.tick(given)  # As `drillbay run` does, with no look for writes.
        plugged.step(given)
    assert plugged.result() == plain.result()
