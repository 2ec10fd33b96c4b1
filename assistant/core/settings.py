"""The user's settings: `settings.toml`, overridden by `DESKHAND_*` variables."""

from __future__ import annotations

import tomllib
from typing import Literal

import tomli_w
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, InitSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from assistant.core.errors import DeskhandError
from assistant.core.paths import settings_file, write_private


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="DESKHAND_", frozen=True, extra="ignore")

    hotkey: str = Field(default="ctrl+alt+space", description="Opens the command box")
    stop_hotkey: str = Field(default="ctrl+alt+x", description="Stops whatever Deskhand is doing")
    animations: bool = Field(default=True, description="Whether the character moves")
    subtitles: bool = Field(default=True, description="Whether replies show in a bubble beside the character")
    preview: bool = Field(default=False, description="Show every plan for approval before it runs")
    target_seconds: float = Field(default=5.0, ge=0, le=600, description="How long a step in a chain awaits its target")
    wait_seconds: float = Field(default=60.0, ge=0, le=3600, description='How long "wait until" waits')
    ocr_engine: Literal["rapidocr", "tesseract"] = Field(default="rapidocr", description="What reads text from pixels")
    ocr_languages: str = Field(default="eng", description='Tesseract\'s languages, such as "eng+rus"')

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, InitSettingsSource(settings_cls, _stored())

    @classmethod
    def load(cls) -> Settings:
        try:
            return cls()
        except ValidationError as error:
            faults = "; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())
            raise DeskhandError(f"A setting is wrong ({faults}). Correct it in {settings_file()}.") from error

    def saved_with(self, **changes: object) -> Settings:
        """Store these changes, and keep whatever else the file holds."""
        changed = self.model_validate(self.model_dump() | changes)
        write_private(settings_file(), tomli_w.dumps(_stored() | changes))
        return changed


def _stored() -> dict[str, object]:
    path = settings_file()
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except (OSError, ValueError) as error:
        raise DeskhandError(f"Cannot read {path}: {error}. Correct the file, or remove it for the defaults.") from error
