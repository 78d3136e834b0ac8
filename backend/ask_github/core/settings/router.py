"""The router's encoder."""

from pathlib import Path

from pydantic import Field

from ask_github.core.settings.base import Section

_DEFAULT_ENCODERS = (
    "ibm-granite/granite-embedding-107m-multilingual,"
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)


class RouterSettings(Section):
    encoder: str = Field(
        default=_DEFAULT_ENCODERS,
        description="A sentence-transformers model, as a hub name or a folder. Of several, separated by "
        "commas, the first that can be had is used. `none` routes with the lexical model alone, as "
        "does an install without the extra `encoder`.",
    )
    encoder_idle_seconds: float = Field(
        default=120,
        gt=0,
        le=86_400,
        description="How long an unused encoder stays in memory. Under `serve` it stays for good.",
    )

    @property
    def encoder_is_default(self) -> bool:
        return self.encoder == _DEFAULT_ENCODERS

    @property
    def encoders(self) -> list[str]:
        names = [name.strip() for name in self.encoder.split(",")]
        # A folder in the working directory must not pass for a default from the hub.
        if self.encoder_is_default:
            return names
        return [_absolute_if_folder(name) for name in names if name.lower() not in ("", "none")]


def _absolute_if_folder(name: str) -> str:
    path = Path(name).expanduser()
    return str(path.absolute()) if path.is_dir() else name
