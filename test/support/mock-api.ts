import http from 'node:http';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};
const open = new Set();

/**
 * The Messages API on loopback. Each request takes the next step of the script, and the last step repeats. A step is
 * one of these, or a function from the request to one:
 *
 * - `{ text, stop? }`: a reply, with another stop reason if given
 * - `{ tool, input }`: a tool call
 * - `{ answer }`: structured output, in the way that the caller asked for it
 * - `{ status, message? }`: an HTTP error; with `html`, a gateway's page
 * - `{ json }`: a plain JSON body, for the other endpoints
 * - `{ redirect }`: a redirect to this address
 * - `{ torn: true }`: a stream that breaks off
 * - `{ hang: true }`: no reply
 */
export async function mockApi(...script) {
  const requests = [];
  const server = http.createServer(async (incoming, response) => {
    const raw = await text(incoming);
    const { pathname, searchParams } = new URL(incoming.url, 'http://127.0.0.1');
    if (!pathname.startsWith('/v1/')) return response.writeHead(404).end();
    const request = {
      method: incoming.method,
      path: pathname,
      query: searchParams,
      headers: incoming.headers,
      raw,
      body: raw && JSON.parse(raw),
    };
    const step = script[Math.min(requests.length, script.length - 1)];
    requests.push(request);
    return respond(response, request, typeof step === 'function' ? await step(request) : step, requests.length);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  open.add(server);
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** For `afterEach`. */
export async function closeMocks() {
  for (const server of open) {
    server.closeAllConnections();
    await once(server.close(), 'close');
  }
  open.clear();
}

/** All the text of a request's messages. */
export function promptOf({ body }) {
  const blocks = body.messages.flatMap(({ content }) => (typeof content === 'string' ? [{ text: content }] : content));
  return blocks.map(block => block.text ?? '').join('\n');
}

function respond(response, request, step, count) {
  if (step.hang) return;
  if (step.redirect) return response.writeHead(307, { location: step.redirect }).end();
  if (step.json) return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(step.json));
  if (step.html)
    return response.writeHead(step.status, { 'content-type': 'text/html', 'retry-after-ms': '1' }).end(step.html);
  if (step.status) {
    const error = { type: ERROR_TYPES[step.status] ?? 'api_error', message: step.message ?? 'Scripted failure' };
    const headers = { 'content-type': 'application/json', 'retry-after-ms': '1' };
    return response.writeHead(step.status, headers).end(JSON.stringify({ type: 'error', error }));
  }
  const events = eventsOf(step.answer ? structured(step.answer, request) : step, request.body.model, count);
  const sent = step.torn ? events.slice(0, 3) : events;
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  return response.end(sent.map(event => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

function structured(answer, { body }) {
  const byTool = body.tools?.some(tool => tool.name === 'StructuredOutput');
  return byTool ? { tool: 'StructuredOutput', input: answer } : { text: JSON.stringify(answer) };
}

function eventsOf({ text = '', tool, input, stop }, model, count) {
  const block = tool ? { type: 'tool_use', id: `toolu_${count}`, name: tool, input: {} } : { type: 'text', text: '' };
  const delta = tool ? { type: 'input_json_delta', partial_json: JSON.stringify(input) } : { type: 'text_delta', text };
  const usage = { input_tokens: 100, output_tokens: 1 };
  const message = {
    id: `msg_${count}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [],
    stop_reason: null,
    stop_sequence: null,
    usage,
  };
  const ending = { stop_reason: stop ?? (tool ? 'tool_use' : 'end_turn'), stop_sequence: null };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: ending, usage: { output_tokens: 20 } },
    { type: 'message_stop' },
  ];
}
