// Requests to the server, which does all the training and all the geometry.

const STOPPED = "The explorer has stopped. Run xorjax explore again.";

// What went wrong, with the settings at fault and perhaps a remedy: a button's label and the changes that it makes.
export class Mistake extends Error {
  constructor({ error, fields, remedy }) {
    super(error);
    this.fields = fields ?? [];
    this.remedy = remedy;
  }
}

export async function post(path, body) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => {
    throw new Mistake({ error: STOPPED, remedy: { label: "Try again", changes: {} } });
  });
  if (response.ok) return response;
  throw new Mistake(await response.json().catch(() => ({ error: "The explorer failed. Its terminal says why." })));
}

// Each line of a response, as soon as it has arrived.
export async function* jsonLines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (true) {
    const { value, done } = await reader.read();
    if (done) break;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}
