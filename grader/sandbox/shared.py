"""Children that are used more than once."""

from grader.sandbox.launcher import Child, Launcher


class SharedChildren(Launcher):
    """Only for files of one author: each can see what the earlier ones left behind."""

    reuses_children = True

    def __init__(self, launcher: Launcher) -> None:
        self.slowness = launcher.slowness
        self.idle: list[Child] = []
        self._launcher = launcher

    def spawn(self) -> Child:
        return self.idle.pop() if self.idle else self._launcher.spawn()

    def take_back(self, child: Child) -> None:
        self.idle.append(child)

    def close(self) -> None:
        while self.idle:
            self.idle.pop().end()
