"""Streamlit's runs, followed on its socket: the page never shows one that ends within a frame."""

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg


class Runs:
    def __init__(self, page):
        self.asked = self._begun = self._ended = 0
        page.on("websocket", self._follow)

    @property
    def are_over(self):
        return self._ended == self.asked

    def _follow(self, socket):
        if socket.url.endswith("/_stcore/stream"):
            socket.on("framesent", self._sent)
            socket.on("framereceived", self._received)

    def _sent(self, frame):
        self.asked += BackMsg.FromString(frame).HasField("rerun_script")

    def _received(self, frame):
        message = ForwardMsg.FromString(frame)
        is_cut_short = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        # One run answers all that was asked before it began.
        if message.HasField("new_session"):
            self._begun = self.asked
        elif message.HasField("script_finished") and not is_cut_short:
            self._ended = self._begun
