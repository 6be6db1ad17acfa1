import type { KubeObject } from '../../../objects/object.js'
import type { MemberWrite } from '../../../placement/what-to-write/member-write.js'
import { apply } from '../../../programs/client.js'
import type { Program } from '../../../programs/program.js'
import { FIELD_MANAGER } from '../../../sync/marks.js'

/** Sends a create or an update. If nothing helps, it fails with the error of the apply itself. */
export function applyCopy(cluster: string, { object }: MemberWrite): Program<KubeObject> {
  return apply(object, { cluster, fieldManager: FIELD_MANAGER })
}
