"""Combines the settings. Each source overrides the last: defaults, file, page, flags."""

from tablehand.settings.schema import Choices, Settings, overridden


class Layers:
    """The settings from each source, immutable. `now` holds the values in force."""

    def __init__(
        self,
        file: Settings | None = None,
        page: Choices | None = None,
        flags: Choices | None = None,
    ) -> None:
        self._file, self._flags = file or Settings(), flags or {}
        self.page: Choices = page or {}
        self.now = overridden(overridden(self._file, self.page), self._flags)

    def with_page(self, page: Choices) -> "Layers":
        return Layers(self._file, page, self._flags)

    def after_choosing(self, choices: Choices) -> "Layers":
        """Applies choices from the page. None hands a setting back to the file."""
        page = {path: one for path, one in {**self.page, **choices}.items() if one is not None}
        # --language only sets the first language. Every other flag outranks the page for good.
        replaced = choices.keys() & {"table.language"}
        flags = {path: one for path, one in self._flags.items() if path not in replaced}
        return Layers(self._file, page, flags)

    def as_protected_as(self, other: Settings) -> "Layers":
        """These settings, but with private names and walk-up mode on if the others have them on."""
        raised: dict[str, object] = {}
        if other.web.private_history and not self.now.web.private_history:
            raised["web.private_history"] = True
        if other.table.walk_up and not self.now.table.walk_up:
            raised["table.walk_up"] = other.table.walk_up
        return self.after_choosing(raised)
