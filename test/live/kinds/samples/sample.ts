import type { Fields } from '../../../../core/objects/json/fields.js'

/** A valid object of one kind, which leaves out as many defaulted fields as it can. */
export interface Sample {
  readonly apiVersion: string
  readonly kind: string
  /** For a kind that prescribes its names. */
  readonly name?: string
  readonly content: Fields
  /** Merge patches, played in turn. The server may refuse some, as changes of fixed fields. */
  readonly changes: readonly Fields[]
  readonly status?: Fields
  /** Merge patches of the content, valid or not, each created in a dry run. */
  readonly variants?: readonly Fields[]
  /** The real server's own controllers write the status, at moments of their choosing. */
  readonly hasController?: boolean
}

export const samplesOf = (
  apiVersion: string,
  samples: Record<string, Omit<Sample, 'apiVersion' | 'kind'>>,
): Sample[] => Object.entries(samples).map(([kind, sample]) => ({ apiVersion, kind, ...sample }))

export const selector = { matchLabels: { app: 'web' } }
export const conditions = [
  {
    type: 'Ready',
    status: 'True',
    reason: 'Tested',
    message: 'ok',
    lastTransitionTime: '2020-01-01T00:00:00Z',
  },
]
