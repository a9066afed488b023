"""The files of Sanaphor's large model, in the folder `model`. Choose it with `--model large`."""
