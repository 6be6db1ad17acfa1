import type { Fields } from '../../../core/objects/json/fields.js'
import { quote } from '../contract/field-error.js'
import type { Webhook } from '../contract/webhooks.js'
import type { AdmissionRequest } from './admission-request.js'

/** Whether a webhook's conditions let it see a review. */
export function meetsConditions(
  { name, matchConditions = [] }: Webhook,
  request: AdmissionRequest,
  _review: Fields,
): boolean {
  for (const condition of matchConditions)
    request.warnings.push(
      `webhook ${quote(name)}: the simulator cannot evaluate the match condition ${quote(condition.name)}, and takes it to hold`,
    )
  return true
}
