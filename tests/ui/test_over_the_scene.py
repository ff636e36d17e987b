"""What covers what, in the lockout drill's real frames."""

import numpy as np

from drillbay.app.hud import Hud
from drillbay.app.hud.notices import Notices
from drillbay.app.hud.words import Voice
from drillbay.formats.loading import load_pack
from drillbay.kernels.rotation import UPRIGHT
from drillbay.render.offscreen import picture
from drillbay.render.renderer import Renderer
from drillbay.render.view import Eye, View
from tests.support.bench import Trainee


def test_a_hand_in_front_of_the_pause_menu_is_drawn_over_it(gl):
    trainee = Trainee(load_pack("controls").pack)
    sim, player, eyes = trainee.sim, trainee.input, trainee.sim.pack.scene.eyes
    trainee.look_at(np.add(eyes, (0, 0, -1)), eyes)
    trainee.appear(np.add(eyes, (0.0, -0.03, -0.3)))
    hud, renderer = Hud(sim, "en", "", "vr"), Renderer(gl, 1)
    player.left.menu = True
    hud.update(player)
    renderer.load(sim)

    def middle(**view):
        renderer.prepare(sim, View(player, menu_open=True, **view), hud.panels)
        return np.asarray(picture(renderer, Eye(eyes, UPRIGHT, (-0.2, 0.2, 0.2, -0.2)), (64, 64)))

    assert hud.menu_open
    assert (middle() != middle(hands_shown=(False, False))).any(axis=2).mean() > 0.2


def test_a_violation_outlasts_the_news_that_its_step_passed():
    trainee = Trainee(load_pack("loto").pack)
    trainee.play_until("try-start")
    trainee.click("start")
    trainee.click("verify")
    notices = Notices(trainee.sim.pack, Voice("en"))
    notices.update(trainee.sim.progress, trainee.sim.time)
    assert sorted(notice.sign for notice in notices._drawn) == ["cross", "warning"]
