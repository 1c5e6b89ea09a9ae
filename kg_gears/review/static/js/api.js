// Talks to the server. The addresses are relative, so each has the page's token.

async function call(path, options) {
  let response;
  try {
    response = await fetch(`api/${path}`, options);
  } catch (error) {
    if (options.signal?.aborted) throw error;
    throw new Error("kg-gears review is not running. Start it again, and open the address that it prints.");
  }
  const isJson = response.headers.get("Content-Type") === "application/json";
  const body = isJson ? await response.json() : { error: await response.text() };
  if (!response.ok) throw new Error(body.error);
  return body;
}

export const query = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();

export const get = (path, values = {}, signal = null) => call(`${path}?${query(values)}`, { signal });

export const post = (path, body, signal = null) =>
  call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
