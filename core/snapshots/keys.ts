// These strings are stored on hubs. Changing one strands the snapshots that exist.

export const API_GROUP = 'fleetwright.dev'
export const API_VERSION = 'fleetwright.dev/v1alpha1'

/** Holds the snapshot Secrets of cluster-wide owners. */
export const SYSTEM_NAMESPACE = 'fleetwright-system'

/** The owner's name, shortened if a label cannot hold it. For people: it is not unique. */
export const OWNER_NAME_LABEL = 'fleetwright.dev/snapshot-owner'
/** A hash of the owner's group, kind, namespace and name. */
export const OWNER_KEY_LABEL = 'fleetwright.dev/snapshot-owner-key'
export const INDEX_LABEL = 'fleetwright.dev/snapshot-index'
export const SUB_INDEX_LABEL = 'fleetwright.dev/snapshot-sub-index'

/** Tells an owner from an earlier one of its name, even after an orphaning delete took the references. */
export const OWNER_UID_ANNOTATION = 'fleetwright.dev/snapshot-owner-uid'
/** On a part: the uid and creation time that each of its resources had on the hub. */
export const SOURCES_ANNOTATION = 'fleetwright.dev/snapshot-sources'

export const SECRET_TYPE = 'fleetwright.dev/snapshot'
export const SECRET_DATA_KEY = 'resources'
