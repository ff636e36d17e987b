"""A strict OpenXR runtime in place of pyopenxr's raw functions, for faults that Monado lacks.

Each function is called through its real C prototype, and the swapchains are real GL textures.
A call that the specification or a known runtime forbids is kept in `violations`.
"""

import ctypes
import itertools
import traceback
from collections import defaultdict, deque
from collections.abc import Callable
from types import SimpleNamespace

import moderngl
import numpy as np
import pytest
import xr

from drillbay.kernels.rotation import UPRIGHT, relative, to_local, to_world
from drillbay.kernels.vector import ZERO

Result, State, Kind = xr.Result, xr.SessionState, xr.ReferenceSpaceType
SRGB8_ALPHA8 = 0x8C43
TOUCH = "/interaction_profiles/oculus/touch_controller"
FOV = (-0.9, 0.7, 0.8, -0.85)
HALF_IPD = 0.032
_AUDIO = ctypes.CFUNCTYPE(ctypes.c_int, xr.Instance, ctypes.POINTER(ctypes.c_wchar))


def _number(handle):
    return ctypes.cast(handle, ctypes.c_void_p).value


def _put_pose(pose, frame):
    pose.position, pose.orientation = xr.Vector3f(*frame[0]), xr.Quaternionf(*frame[1])


def _listing(items, capacity, count, out, put=None):
    count[0] = len(items)
    for index, item in enumerate(items[:capacity]):
        if put is None:
            out[index] = item
        else:
            put(out[index], item)


class FakeRuntime:
    """Poses are in the stage's frame. `controls` holds each input by its full path."""

    def __init__(self, monkeypatch: pytest.MonkeyPatch) -> None:
        self.extensions = ["XR_KHR_opengl_enable", "XR_EXT_local_floor"]
        self.formats, self.rates, self.least_gl = [SRGB8_ALPHA8], [72.0, 90.0, 120.0], (4, 3)
        self.spaces = [Kind.VIEW, Kind.LOCAL, Kind.STAGE, Kind.LOCAL_FLOOR]
        self.play_area = None
        self.local = ((0.0, 1.25, 0.0), UPRIGHT)
        self.head, self.head_flags = ((0.0, 1.6, 0.0), UPRIGHT), 0b1111
        self.profile, self.controls, self.joints = TOUCH, {}, {}
        self.connected = self.should_render = True
        self.audio = "{0.0.0.00000000}.{2f1d4a6e-8c3b-4e5f-9a7d-0b1c2d3e4f50}"
        self.time, self.step, self.stated_period = 10**12, 10_000_000, 10_000_000
        self.after: dict[str, Callable[[], None]] = {}
        self.calls, self.violations, self.shown, self.buzzes, self.swapchains = [], [], [], [], {}
        self.instance = self.session = self.requested_rate = self.state = None
        self._faults = defaultdict(deque)
        self._events, self._things, self._paths = deque(), {}, [""]
        self._handles, self._functions = itertools.count(1), {}
        for name in (name for name in dir(self) if name.startswith("xr")):
            self._functions[name] = function = getattr(xr, f"PFN_{name}", _AUDIO)(self._guard(name))
            if hasattr(xr.raw_functions, name):
                monkeypatch.setattr(xr.raw_functions, name, lambda *a, f=function: Result(f(*a)))

    def inject(self, name, result, times=1):
        """The next calls return `result`. With a success code other than a timeout, they work."""
        self._faults[name].extend([result] * times)

    def mend(self, name):
        self._faults[name].clear()

    def post(self, event):
        self._events.append(event)

    def enter(self, *states):
        for self.state in states:
            self.post(xr.EventDataSessionStateChanged(state=self.state))

    def _guard(self, name):
        def guarded(*arguments):
            self.calls.append(name)
            fault = self._faults[name].popleft() if self._faults[name] else None
            if fault is not None and (fault < 0 or fault == Result.TIMEOUT_EXPIRED):
                return fault
            try:
                result = getattr(self, name)(*arguments)
                self.after.get(name, lambda: None)()
            except Exception:
                self.violations.append(traceback.format_exc())
                return Result.ERROR_VALIDATION_FAILURE
            return fault or result or Result.SUCCESS

        return guarded

    def _new(self, out, thing=None):
        number = ctypes.cast(out, ctypes.POINTER(ctypes.c_void_p))[0] = next(self._handles)
        self._things[number] = thing
        return number

    def _frame_of(self, space):
        thing = self._things[_number(space)]
        if thing.kind is None:
            return self._control(thing.action, thing.hand)
        (x, y, z), turn = (ZERO, UPRIGHT) if thing.kind == Kind.STAGE else self.local
        return (x, (0.0 if thing.kind == Kind.LOCAL_FLOOR else y) + thing.height, z), turn

    def _control(self, action, hand):
        paths = self.bindings.get(self.profile, {}).get(action, ())
        mine = [path for path in paths if path.startswith(self._paths[hand])]
        return self.controls.get(mine[0]) if mine and self.state == State.FOCUSED else None

    def _asked(self, ask):
        return self._control(_number(ask[0].action), ask[0].subaction_path)

    def _gl(self):
        gl = moderngl.get_context()
        assert gl.mglo.info["GL_RENDERER"], "no context is current"
        assert gl.error == "GL_NO_ERROR"
        return gl

    def xrEnumerateInstanceExtensionProperties(self, layer, capacity, count, out):
        names = [name.encode() for name in self.extensions]
        _listing(names, capacity, count, out, lambda to, name: setattr(to, "extension_name", name))

    def xrCreateInstance(self, info, out):
        version = info[0].application_info.api_version
        assert (version.major, version.minor) == (1, 0)
        self.enabled = [name.decode() for name in info[0].enabled_extension_names]
        assert set(self.enabled) <= set(self.extensions)
        assert self.instance is None, "the loader allows one instance"
        self.instance, self.bindings, self._asked_gl = self._new(out), {}, False

    def xrDestroyInstance(self, instance):
        assert self.session is None
        self.instance = None

    def xrGetInstanceProcAddr(self, instance, name, out):
        ctypes.cast(out, ctypes.POINTER(ctypes.c_void_p))[0] = _number(
            self._functions[name.decode()]
        )

    def xrGetInstanceProperties(self, instance, out):
        out[0].runtime_name = b"FakeVR"

    def xrGetSystem(self, instance, info, out):
        out[0] = 1
        return None if self.connected else Result.ERROR_FORM_FACTOR_UNAVAILABLE

    def xrGetSystemProperties(self, instance, system, out):
        out[0].system_name = b"Fake Quest"
        if out[0].next:
            assert "XR_EXT_hand_tracking" in self.enabled
            xr.SystemHandTrackingPropertiesEXT.from_address(out[0].next).supports_hand_tracking = 1

    def xrGetOpenGLGraphicsRequirementsKHR(self, instance, system, out):
        out[0].min_api_version_supported, self._asked_gl = xr.Version(*self.least_gl), True

    def xrGetAudioOutputDeviceGuidOculus(self, instance, out):
        for index, character in enumerate(self.audio + "\0"):
            out[index] = character

    def xrEnumerateViewConfigurationViews(self, instance, system, kind, capacity, count, out):
        def put(view, size):
            view.recommended_image_rect_width, view.recommended_image_rect_height = size
            view.max_image_rect_width = view.max_image_rect_height = 60

        _listing([(32, 40)] * 2, capacity, count, out, put)

    def xrEnumerateEnvironmentBlendModes(self, instance, system, kind, capacity, count, out):
        _listing([xr.EnvironmentBlendMode.OPAQUE], capacity, count, out)

    def xrStringToPath(self, instance, text, out):
        if text.decode() not in self._paths:
            self._paths.append(text.decode())
        out[0] = self._paths.index(text.decode())

    def xrPollEvent(self, instance, out):
        assert out[0].type == xr.StructureType.EVENT_DATA_BUFFER
        if not self._events:
            return Result.EVENT_UNAVAILABLE
        event = self._events.popleft()
        ctypes.memmove(out, ctypes.byref(event), ctypes.sizeof(event))
        return None

    def xrCreateSession(self, instance, info, out):
        assert self._asked_gl
        assert self.session is None
        self.gl_version = self._gl().version_code
        self.session, self._running, self._begun = self._new(out), False, False
        self.enter(State.IDLE, State.READY)

    def xrDestroySession(self, session):
        self._gl()
        self._events.clear()
        self.session, self.swapchains = None, {}

    def xrBeginSession(self, session, info):
        assert self.state == State.READY
        assert not self._running
        self._running = True
        self.enter(State.SYNCHRONIZED, State.VISIBLE, State.FOCUSED)
        self.post(xr.EventDataInteractionProfileChanged())

    def xrRequestExitSession(self, session):
        assert self._running
        self.enter(State.VISIBLE, State.SYNCHRONIZED, State.STOPPING)

    def xrEndSession(self, session):
        assert self.state == State.STOPPING
        self._running = False
        self.enter(State.IDLE)

    def xrEnumerateDisplayRefreshRatesFB(self, session, capacity, count, out):
        _listing(self.rates, capacity, count, out)

    def xrGetDisplayRefreshRateFB(self, session, out):
        out[0] = self.requested_rate or 72.0

    def xrRequestDisplayRefreshRateFB(self, session, rate):
        assert rate in self.rates
        self.requested_rate = rate

    def xrEnumerateReferenceSpaces(self, session, capacity, count, out):
        _listing(self.spaces, capacity, count, out)

    def xrCreateReferenceSpace(self, session, info, out):
        kind, height = info[0].reference_space_type, info[0].pose_in_reference_space.position.y
        assert kind in self.spaces
        assert kind != Kind.LOCAL_FLOOR or "XR_EXT_local_floor" in self.enabled
        self._new(out, SimpleNamespace(kind=kind, height=height))

    def xrGetReferenceSpaceBoundsRect(self, session, kind, out):
        assert kind == Kind.STAGE
        assert kind in self.spaces
        out[0].width, out[0].height = self.play_area or (0.0, 0.0)
        return None if self.play_area else Result.SPACE_BOUNDS_UNAVAILABLE

    def xrCreateActionSpace(self, session, info, out):
        action, hand = _number(info[0].action), info[0].subaction_path
        self._new(out, SimpleNamespace(kind=None, action=action, hand=hand))

    def xrDestroySpace(self, space):
        del self._things[_number(space)]

    def xrLocateSpace(self, space, base, time, out):
        assert time == self.time
        frame = self._frame_of(space)
        out[0].location_flags = 0b1111 if frame else 0
        if frame:
            _put_pose(out[0].pose, relative(self._frame_of(base), frame))

    def xrLocateViews(self, session, info, state, capacity, count, out):
        def put(view, offset):
            eye = to_world(self.head, (offset, 0.0, 0.0)), self.head[1]
            _put_pose(view.pose, relative(self._frame_of(info[0].space), eye))
            view.fov = xr.Fovf(*FOV)

        assert info[0].display_time == self.time
        state[0].view_state_flags = self.head_flags
        _listing([-HALF_IPD, HALF_IPD], capacity, count, out, put)

    def xrCreateActionSet(self, instance, info, out):
        self._new(out)

    def xrCreateAction(self, action_set, info, out):
        self._new(out)

    def xrSuggestInteractionProfileBindings(self, instance, info):
        paths = self.bindings[self._paths[info[0].interaction_profile]] = defaultdict(list)
        for binding in info[0].suggested_bindings:
            paths[_number(binding.action)].append(self._paths[binding.binding])

    def xrAttachSessionActionSets(self, session, info):
        assert self.bindings

    def xrGetCurrentInteractionProfile(self, session, hand, out):
        out[0].interaction_profile = self._paths.index(self.profile)

    def xrSyncActions(self, session, info):
        return None if self.state == State.FOCUSED else Result.SESSION_NOT_FOCUSED

    def xrGetActionStatePose(self, session, ask, out):
        out[0].is_active = self._asked(ask) is not None

    def xrGetActionStateFloat(self, session, ask, out):
        out[0].current_state = self._asked(ask) or 0.0

    def xrGetActionStateBoolean(self, session, ask, out):
        out[0].current_state = bool(self._asked(ask))

    def xrGetActionStateVector2f(self, session, ask, out):
        out[0].current_state = xr.Vector2f(*(self._asked(ask) or (0.0, 0.0)))

    def xrApplyHapticFeedback(self, session, info, header):
        buzz = ctypes.cast(header, ctypes.POINTER(xr.HapticVibration))[0]
        self.buzzes.append((self._paths[info[0].subaction_path], buzz.amplitude, buzz.duration))

    def xrCreateHandTrackerEXT(self, session, info, out):
        self._new(out, info[0].hand.name.lower())

    def xrLocateHandJointsEXT(self, tracker, info, out):
        points = self.joints.get(self._things[_number(tracker)])
        out[0].is_active, base = points is not None, self._frame_of(info[0].base_space)
        for joint, point in zip(out[0].joint_locations, points or (), strict=False):
            joint.location_flags = 0b1111
            _put_pose(joint.pose, (to_local(base, point), UPRIGHT))

    def xrEnumerateSwapchainFormats(self, session, capacity, count, out):
        _listing(self.formats, capacity, count, out)

    def xrCreateSwapchain(self, session, info, out):
        size, kind = (info[0].width, info[0].height), info[0].format
        assert kind in self.formats
        images = [self._gl().texture(size, 4, internal_format=kind) for _ in range(3)]
        self.swapchains[self._new(out)] = SimpleNamespace(
            images=images, size=size, format=kind, stage="free", index=0, released=None
        )

    def xrEnumerateSwapchainImages(self, swapchain, capacity, count, out):
        self._gl()
        names = [image.glo for image in self.swapchains[_number(swapchain)].images]
        out = ctypes.cast(out, ctypes.POINTER(xr.SwapchainImageOpenGLKHR))
        _listing(names, capacity, count, out, lambda to, name: setattr(to, "image", name))

    def _advance(self, swapchain, stage, next_stage):
        self._gl()
        chain = self.swapchains[_number(swapchain)]
        assert chain.stage == stage
        chain.stage = next_stage
        return chain

    def xrAcquireSwapchainImage(self, swapchain, info, out):
        chain = self._advance(swapchain, "free", "acquired")
        out[0] = chain.index = (chain.index + 1) % len(chain.images)

    def xrWaitSwapchainImage(self, swapchain, info):
        self._advance(swapchain, "acquired", "ready")

    def xrReleaseSwapchainImage(self, swapchain, info):
        chain = self._advance(swapchain, "ready", "free")
        pixels = np.frombuffer(chain.images[chain.index].read(), np.uint8)
        chain.released = pixels.reshape(*chain.size[::-1], 4)

    def xrWaitFrame(self, session, info, out):
        assert self._running
        self.time += self.step
        out[0].predicted_display_time, out[0].should_render = self.time, self.should_render
        out[0].predicted_display_period = self.stated_period

    def xrBeginFrame(self, session, info):
        self._gl()
        assert not self._begun
        self._begun = True

    def xrEndFrame(self, session, info):
        """Adds to `shown` the frame's eyes, each with its pixels, bottom row first."""
        self._gl()
        assert self._begun
        assert info[0].display_time == self.time
        self._begun, eyes = False, []
        for header in info[0].layers:
            for view in ctypes.cast(header, ctypes.POINTER(xr.CompositionLayerProjection))[0].views:
                pixels = self.swapchains[_number(view.sub_image.swapchain)].released
                assert pixels is not None
                assert np.isfinite([*view.pose.position, *view.pose.orientation]).all()
                eyes.append(SimpleNamespace(position=tuple(view.pose.position), pixels=pixels))
        self.shown.append(eyes)
