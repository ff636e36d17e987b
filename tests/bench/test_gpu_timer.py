from drillbay.app.timing.gpu_timer import GpuTimer

AVAILABLE = 0x8867


def test_a_result_is_never_asked_for_before_it_is_ready(gl):
    timer, target = GpuTimer(gl), gl.simple_framebuffer((8, 8))
    ask, asked = timer._ask, []

    def not_yet(query, what, answer):
        asked.append(what)
        answer.value = 0

    timer._ask = not_yet
    for frame in range(40):
        timer.begin_drawing()
        target.clear()
        timer.end_drawing()
        timer.end_frame(frame or None)
        assert list(timer.finished()) == []
    assert set(asked) == {AVAILABLE}
    timer._ask = ask
    gl.finish()
    assert [tag for tag, _ in timer.finished()] == list(range(1, 16))
    assert gl.error == "GL_NO_ERROR"
