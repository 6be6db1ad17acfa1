import type { IncomingMessage } from 'node:http'
import { isFields, valueAt } from '../../core/objects/json/fields.js'
import { type ApiResponse, failureResponse, type WatchEvent } from '../../core/programs/wire.js'
import { jsonOrNothing } from './http.js'

const MAX_EVENT_LENGTH = 32 * 2 ** 20
const TYPES: readonly unknown[] = ['ADDED', 'MODIFIED', 'DELETED', 'BOOKMARK']
const GARBLED = failureResponse(502, 'BadAnswer', 'the watch sent something that is not an event')

/** Delivers a watch's events, one a line, and gives how it ended. */
export async function readEvents(
  stream: IncomingMessage,
  deliver: (event: WatchEvent) => void,
): Promise<ApiResponse> {
  let partial = ''
  for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
    const lines = chunk.split('\n')
    lines[0] = partial + lines[0]
    partial = lines.pop() ?? ''
    for (const line of lines.filter((each) => each.trim() !== '')) {
      const event = jsonOrNothing(line)
      const [type, object] = [valueAt(event, 'type'), valueAt(event, 'object')]
      if (type === 'ERROR')
        return { status: Math.max(400, Number(valueAt(object, 'code')) || 500), body: object }
      if (!TYPES.includes(type) || !isFields(valueAt(object, 'metadata'))) return GARBLED
      deliver(event as WatchEvent)
    }
    if (partial.length > MAX_EVENT_LENGTH) return GARBLED
  }
  return partial.trim() === '' ? { status: 200, body: undefined } : GARBLED
}
