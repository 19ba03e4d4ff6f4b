"""The engines that frames are compared in, and the ways in which each can draw a scene."""

from dataclasses import dataclass

Times = dict[str, float]


@dataclass
class Engine:
    name: str
    color: str
    # What to call each of its contenders. The first keeps every object by itself.
    ways: dict[str, str]

    def fastest(self, times: Times) -> str | None:
        """The contender that takes the least time, if the engine has any."""
        ways = [way for way in self.ways if way in times]
        return min(ways, key=lambda way: times[way]) if ways else None


ENGINES = [
    Engine("xengine", "#d9480f", {"xengine": ""}),
    Engine(
        "OpenSceneGraph",
        "#5a9e6f",
        {"osg": "", "osg_merged": "merged", "osg_points": "as points"},
    ),
    Engine(
        "OGRE",
        "#2b7bba",
        {
            "ogre": "",
            "ogre_instanced": "instanced",
            "ogre_static": "static",
            "ogre_merged": "merged",
        },
    ),
    Engine("Hand-written GL", "#495057", {"raw": "", "raw_static": "static"}),
]
