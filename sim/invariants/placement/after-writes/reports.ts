import { valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, type KubeObject } from '../../../../core/objects/object.js'
import { succeeded } from '../../../../core/programs/wire.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { isOurKind } from '../model/marks.js'
import { conditionOf, isPlacement } from '../model/placement.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'

export const statusOnlyOnChange: BuiltInInvariant = placementInvariant('status-only-on-change', () => ({
  afterRequest({ actor, request, response, writes }) {
    const isStatusWrite = isOurKind(request) && valueAt(request, 'subresource') === 'status'
    if (actor !== 'controllers' || !isStatusWrite || !succeeded(response) || writes.length > 0)
      return undefined
    return `the status of ${describeRef(response.body as KubeObject)} was written although it had not changed`
  },
}))

export const falseUntilTrue: BuiltInInvariant = placementInvariant('false-until-true', () =>
  onOurWrites('hub', ({ before, after }) => {
    if (!isPlacement(before) || !isPlacement(after)) return undefined
    const lapsed = before.status?.conditions?.find(
      ({ type, status }) =>
        status === 'False' &&
        type !== 'Drained' &&
        !['True', 'False'].includes(conditionOf(after, type)?.status ?? ''),
    )
    return lapsed && `${lapsed.type} of ${describeRef(after)} ceased to be False without turning True`
  }),
)
