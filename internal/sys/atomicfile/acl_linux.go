package atomicfile

// keepACL has nothing left to do: the ACL was one of the attributes.
func keepACL(_, _ int) error { return nil }
