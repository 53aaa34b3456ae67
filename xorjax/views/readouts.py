"""Live numbers: the step, the loss and the accuracy."""

from xorjax.geometry.layout import Slot
from xorjax.stage.pen import LABEL, Pen
from xorjax.views.live import LiveView
from xorjax.words.text import loss_text, percent, short


class Readouts(LiveView):
    SIZE = (860, 104)
    SLOT = Slot("readouts", *SIZE, strip=True)

    def values(self) -> dict[str, str]:
        metrics = self.clock.metrics()
        values = {"step": f"{int(self.clock.step):,}"}
        if self.model.loss == "perceptron":
            values["mistakes"] = short(round(2 * (1 - metrics.accuracy) * self.data.in_training.sum()) / 2)
        else:
            values["loss"] = loss_text(metrics.loss)
        if self.data.classes:
            values["accuracy"] = percent(metrics.accuracy)
        if self.data.classes and len(self.data.held_out):
            values["test_accuracy"] = percent(metrics.test_accuracy)
        return values

    def draw(self, pen: Pen) -> None:
        values = self.values()
        # Each gets room for its widest value, so that nothing shifts or shrinks as the numbers change.
        widest = {
            "step": f"{self.clock.last:,}",
            "loss": "< 0.000001" if self.run.loss[-1] < 1e-3 else "00.000",
        }
        needs = [pen.measure(list(widest.get(name, "99.9%")), 48, 500) for name in values]
        labels = [self.words.label(name) for name in values]
        needs = [max(need, pen.measure(label) + 20) + 24 for need, label in zip(needs, labels)]
        scale, left = min(self.box.width / sum(needs), 1.45), 0.0
        size = max(24, min(48, int(48 * scale)))
        for (name, value), label, need in zip(values.items(), labels, needs):
            colour = self.theme.accent if name in ("loss", "mistakes") else self.theme.text
            pen.text(label, left, 14, LABEL, self.theme.muted, fit=need * scale - 10)
            pen.text(list(value), left, 46, size, colour, valign=0, weight=500)
            left += need * scale
