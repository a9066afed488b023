"""Debian's Firefox, driven by Marionette. Playwright drives only its own build."""

import gc
import os
import shutil
from contextlib import contextmanager
from unittest import mock

from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

# Marionette turns off updates and telemetry itself. With no name lookups, only loopback can be reached.
_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "browser.backup.enabled": False,
    "dom.push.connection.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector, text=""):
        """Wait for an element that holds the text."""

        def found(driver):
            return next((e for e in driver.find_elements(By.CSS_SELECTOR, selector) if text in e.text), None)

        wait = Wait(self.driver, 30, interval=0.05, ignored_exceptions=errors.StaleElementException)
        return wait.until(found, message=f"no {selector} holds {text!r}")

    def click(self, text, selector="button, a"):
        self.find(selector, text).click()


@contextmanager
def firefox(display, folder):
    with mock.patch.dict(os.environ, DISPLAY=display, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):
        driver = Marionette(
            bin=shutil.which("firefox-esr"),
            app_args=["-width", "1000", "-height", "800"],
            port=0,
            prefs=_PREFERENCES,
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
        )
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()
        # The profile's destructor fails noisily if it is left until Python exits.
        driver.instance = None
        gc.collect()
