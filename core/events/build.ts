import { isDnsLabel, isQualifiedName } from '../objects/text/names.js'
import { type KubeObject, type Reference, refOf } from '../objects/object.js'
import { valueText } from '../objects/errors/value-text.js'
import { formatMicroTime } from '../objects/text/time.js'
import { truncateUtf8 } from '../objects/text/utf8.js'
import { eventNote } from './note.js'

export interface EventContent {
  readonly type: 'Normal' | 'Warning'
  /** One word in UpperCamelCase. */
  readonly reason: string
  readonly note?: string
  /** What was being done; `Reconcile` by default. */
  readonly action?: string
}

interface Reporter {
  readonly controller: string
  readonly instance: string
}

const MAX_WORD_BYTES = 128
const MAX_NAME_LENGTH = 253
const MAX_CONTROLLER_LENGTH = 63

const word = (text: string | undefined, otherwise: string): string =>
  truncateUtf8(eventNote(valueText(text ?? '')), MAX_WORD_BYTES) || otherwise

/** A ClusterRole may be named `system:Node`, which an event may not. */
const slug = (text: string, maxLength: number): string =>
  text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, maxLength)
    .replace(/^-|-$/g, '')

/** An `events.k8s.io/v1` Event that a server accepts, whatever the text. `id` makes its name unique. */
export function buildEvent(
  regarding: Reference,
  content: EventContent,
  reporter: Reporter,
  nowMs: number,
  id: string,
): KubeObject {
  const { namespace, ...ref } = refOf(regarding)
  const uid = 'metadata' in regarding ? regarding.metadata.uid : undefined
  // `kubectl describe` looks in the object's namespace, and in `default` if it has none.
  const home = namespace && isDnsLabel(namespace) ? namespace : undefined
  const { controller, instance } = reporter
  return {
    apiVersion: 'events.k8s.io/v1',
    kind: 'Event',
    metadata: {
      name: `${slug(ref.name, MAX_NAME_LENGTH - id.length - 1) || 'event'}.${id}`,
      namespace: home ?? 'default',
    },
    eventTime: formatMicroTime(nowMs),
    reportingController: isQualifiedName(controller)
      ? controller
      : slug(controller, MAX_CONTROLLER_LENGTH) || 'controller',
    reportingInstance: word(instance, 'unknown'),
    action: word(content.action, 'Reconcile'),
    reason: word(content.reason, 'Unknown'),
    regarding: {
      ...ref,
      name: ref.name.toWellFormed(),
      ...(home && { namespace: home }),
      ...(uid && { uid }),
    },
    note: eventNote(valueText(content.note ?? '')),
    type: content.type === 'Normal' ? 'Normal' : 'Warning',
  }
}
