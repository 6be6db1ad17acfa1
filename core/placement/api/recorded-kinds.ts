import { itemsAt, valueAt } from '../../objects/json/fields.js'
import type { Kind, KubeObject } from '../../objects/object.js'

/** `status.kinds`, without decoding the rest of the status. */
export const recordedKindsOf = ({ status }: KubeObject): Kind[] =>
  itemsAt(status, 'kinds').map((kind) => ({
    apiVersion: String(valueAt(kind, 'apiVersion')),
    kind: String(valueAt(kind, 'kind')),
  }))
