"""Install a trained relation recogniser as the shipped one, and keep the shipped checker."""

import sys

from implied.models.storage.card import CHECKER, CHECKER_MODEL, SHIPPED
from implied.models.storage.model import Model

if __name__ == "__main__":
    shipped = Model.load(SHIPPED)
    entries = {key: shipped.card[key] for key in (CHECKER_MODEL, "checker_trained_on")}
    model = Model.load(sys.argv[1]).add_estimator(
        CHECKER, shipped.get_estimator(CHECKER), **entries
    )
    model.save(SHIPPED)
