import { refusal } from '../../../sim/apiserver/contract/refusal.js'

export type Encoding = 'json' | 'yaml'
export type Shape = 'Table' | 'PartialObjectMetadata' | 'PartialObjectMetadataList'

export interface Format {
  readonly encoding: Encoding
  /** What the objects are turned into, if anything. */
  readonly view?: { readonly kind: Shape; readonly apiVersion: string }
}

const ENCODINGS = new Map<string, Encoding>([
  ['application/json', 'json'],
  ['application/*', 'json'],
  ['*/*', 'json'],
  ['application/yaml', 'yaml'],
])

export const mediaTypeOf = (header: string): string => (header.split(';')[0] ?? '').trim().toLowerCase()

function offerOf(range: string): { mediaType: string; parameters: URLSearchParams; rank: number } {
  const parameters = new URLSearchParams(range.replace(/[\s"]/g, '').split(';').slice(1).join('&'))
  const mediaType = mediaTypeOf(range)
  const quality = Number(parameters.get('q') ?? 1) || 0
  // Of equal quality, a named type goes before a wildcard.
  return { mediaType, parameters, rank: quality - (mediaType.includes('*') ? 1e-6 : 0) }
}

/** The first format of an Accept header that can be given. */
export function negotiate(
  accept: string | undefined,
  shapes: readonly Shape[],
  encodings: readonly Encoding[],
): Format {
  if (!accept || accept === 'application/json' || accept === '*/*') return { encoding: 'json' }
  const offers = accept.split(',').map(offerOf)
  for (const { mediaType, parameters } of offers.sort((left, right) => right.rank - left.rank)) {
    const encoding = ENCODINGS.get(mediaType)
    if (!encoding || !encodings.includes(encoding)) continue
    if (!parameters.has('as')) return { encoding }
    const kind = shapes.find((shape) => shape === parameters.get('as'))
    const apiVersion = `${parameters.get('g')}/${parameters.get('v')}`
    if (kind && /^meta\.k8s\.io\/v1(?:beta1)?$/.test(apiVersion))
      return { encoding, view: { kind, apiVersion } }
  }
  const accepted = encodings.map((encoding) => `application/${encoding}`).join(', ')
  throw refusal(406, 'NotAcceptable', `only the following media types are accepted: ${accepted}`)
}
