package save

import "os"

// setBySystem are the attributes in which the kernel signs a file's content.
var setBySystem = []string{"security.ima", "security.evm"}

// copyUnlisted has nothing to do, as an access control list is an extended attribute here.
func copyUnlisted(_, _ *os.File) error { return nil }
