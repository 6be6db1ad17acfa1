import { describeRequest } from '../../core/programs/request-error.js'
import { meantFor } from '../faults/partition.js'
import type { BuiltInInvariant } from './invariant.js'

/** Of two members, either may have been there first. The hub always was. */
export const hubHasOneName: BuiltInInvariant = {
  name: 'hub-has-one-name',
  controller: 'placement',
  start: () => ({
    afterRequest({ cluster, request }, fleet) {
      const member = cluster === fleet.hub ? meantFor(request) : undefined
      return (
        member && `"${describeRequest(request)}" was sent to ${member}, which is the hub under another name`
      )
    },
  }),
}
