"""Piper's real models, which the first run downloads into build/."""

from pathlib import Path

from tablehand.outputs.speech.piper_models import download, model_path

BUILD = Path(__file__).parents[1] / "build" / "piper"


def install_model(data, voice="en_US-ljspeech-medium"):
    """Links a voice's files into a data folder, and returns the model's path."""
    source = download(BUILD, voice, lambda done, total: None).parent
    (data / "voice").mkdir(parents=True, exist_ok=True)
    for file in source.glob(f"{voice}.*"):
        if not (data / "voice" / file.name).exists():
            (data / "voice" / file.name).symlink_to(file)
    return model_path(data, voice)
