import type { IncomingMessage } from 'node:http'
import * as E from 'fp-ts/lib/Either.js'
import { valueAt } from '../../../core/objects/json/fields.js'
import {
  badRequest,
  Refusal,
  unclassified,
  unsupportedMediaType,
} from '../../../sim/apiserver/contract/refusal.js'
import { mediaTypeOf } from '../http/negotiate.js'
import { type Body, parseJsonBody } from './json-body.js'
import { MAX_BODY_BYTES, tooLarge } from '../../../sim/apiserver/requests/calls/body.js'

const PROTOBUF = 'application/vnd.kubernetes.protobuf'

/** What exceeds the limit is read and dropped, so that the client gets to see the refusal. */
export function readBytes(request: IncomingMessage): Promise<Buffer> {
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return Promise.reject(tooLarge())
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = []
    let size = 0
    request.on('data', (chunk: Buffer) => {
      size += chunk.length
      if (size <= MAX_BODY_BYTES) return void chunks.push(chunk)
      chunks.length = 0
      reject(tooLarge())
    })
    request.on('end', () => resolve((chunks.length === 1 && chunks[0]) || Buffer.concat(chunks)))
    request.on('error', () => reject(badRequest('the connection ended before the body did')))
  })
}

/** Most clients send JSON even where YAML is allowed, and so never load the YAML parser. */
export async function parseYaml(bytes: Buffer): Promise<Body> {
  try {
    return parseJsonBody(bytes)
  } catch {
    const { parseDocuments } = await import('../../../core/documents/documents.js')
    const documents = parseDocuments({ file: 'body', text: bytes.toString() }, { duplicateKeys: 'last' })
    if (E.isRight(documents)) return { value: documents.right[0]?.value ?? {} }
    const [problem] = documents.left.problems
    throw badRequest(`error decoding YAML: line ${problem?.position?.line}: ${problem?.message}`)
  }
}

/** A whole object. As on the real server, only built-in kinds come as protobuf. */
export async function parseObject(request: IncomingMessage, bytes: Buffer, isCustom: boolean): Promise<Body> {
  const mediaType = mediaTypeOf(request.headers['content-type'] || 'application/json')
  if (mediaType === 'application/json') return parseJsonBody(bytes)
  if (mediaType === 'application/yaml') return parseYaml(bytes)
  if (mediaType === PROTOBUF && !isCustom)
    return { value: (await import('./protobuf.js')).decodeProtobuf(bytes) }
  throw unsupportedMediaType(['application/json', 'application/yaml', ...(isCustom ? [] : [PROTOBUF])])
}

export async function parseDeleteOptions(request: IncomingMessage, bytes: Buffer): Promise<unknown> {
  try {
    return (await parseObject(request, bytes, false)).value
  } catch (thrown) {
    if (!(thrown instanceof Refusal) || thrown.response.status !== 400) throw thrown
    // Unreadable options are a 500 on the real server.
    throw unclassified(String(valueAt(thrown.response.body, 'message')))
  }
}
