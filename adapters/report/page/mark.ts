import { valueAt } from '../../../core/objects/json/fields.js'
import { describeRef, type KubeObject } from '../../../core/objects/object.js'

export type Shape =
  | 'step'
  | 'fault'
  | 'crash'
  | 'user'
  | 'write'
  | 'call'
  | 'system'
  | 'delete'
  | 'refused'
  | 'event'
  | 'warning'

export interface Change {
  readonly kind: string
  readonly before: unknown
  readonly after: unknown
}

export interface Mark {
  readonly atMs: number
  readonly shape: Shape
  /** Absent in the lane of steps, and for a crash, which crosses every lane. */
  readonly cluster?: string
  readonly title: string
  readonly note?: string
  /** The step that it stands for. */
  readonly step?: number
  /** How the story tells it, up to the object; the title by default. */
  readonly sentence?: string
  /** `Deployment shop/web`, the same in every cluster. */
  readonly object?: string
  readonly bySystem?: boolean
  readonly change?: Change
}

export function eventMark(event: KubeObject): Pick<Mark, 'shape' | 'title' | 'sentence' | 'object' | 'note'> {
  const regarding = event['regarding'] ?? event['involvedObject']
  const [kind = '', namespace, name = ''] = ['kind', 'namespace', 'name'].map((key) => {
    const value = valueAt(regarding, key)
    return typeof value === 'string' && value ? value : undefined
  })
  const [isWarning, reason] = [event['type'] === 'Warning', String(event['reason'])]
  return {
    shape: isWarning ? 'warning' : 'event',
    title: `${String(event['type'])} ${reason} about ${kind} ${name}`,
    sentence: `${isWarning ? 'Warning' : 'Event'} ${reason} about`,
    object: describeRef({ apiVersion: '', kind, namespace, name }),
    note: String(event['note'] ?? event['message'] ?? ''),
  }
}
