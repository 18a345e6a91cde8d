# No public S3 buckets. Copy this file into your project's policy/ folder.
package main

public_acls := {"public-read", "public-read-write", "authenticated-read"}

public_groups := {
	"http://acs.amazonaws.com/groups/global/AllUsers",
	"http://acs.amazonaws.com/groups/global/AuthenticatedUsers",
}

guards := {"block_public_acls", "block_public_policy", "ignore_public_acls", "restrict_public_buckets"}

# Objects that exist after the apply.
remaining contains resource if {
	some resource in input.resource_changes
	resource.mode == "managed"
	is_object(resource.change.after)
}

# A policy document may give one value where a list is allowed.
listed(value) := value if is_array(value)

listed(value) := [value] if not is_array(value)

everyone(principal) if principal == "*"

everyone(principal) if "*" in listed(principal.AWS)

deny contains {"address": resource.address, "msg": msg} if {
	some resource in remaining
	resource.type in {"aws_s3_bucket", "aws_s3_bucket_acl"}
	resource.change.after.acl in public_acls
	msg := sprintf("The ACL %q makes the bucket public.", [resource.change.after.acl])
}

deny contains {"address": resource.address, "msg": "A grant opens the bucket to everyone."} if {
	some resource in remaining
	resource.type in {"aws_s3_bucket", "aws_s3_bucket_acl"}
	walk(resource.change.after, [_, value])
	value in public_groups
}

deny contains {"address": resource.address, "msg": "The policy allows everyone, without a condition."} if {
	some resource in remaining
	resource.type in {"aws_s3_bucket", "aws_s3_bucket_policy"}
	json.is_valid(resource.change.after.policy)
	some statement in listed(json.unmarshal(resource.change.after.policy).Statement)
	statement.Effect == "Allow"
	everyone(statement.Principal)
	not statement.Condition
}

deny contains {"address": resource.address, "msg": msg} if {
	some resource in remaining
	resource.type == "aws_s3_bucket_public_access_block"
	off := sort([guard | some guard in guards; resource.change.after[guard] != true])
	count(off) > 0
	msg := sprintf("Public access is not fully blocked. Turn on %s.", [concat(", ", off)])
}

warn contains {"address": resource.address, "msg": "The policy is known only after the apply, so it was not checked."} if {
	some resource in remaining
	resource.type == "aws_s3_bucket_policy"
	resource.change.after_unknown.policy == true
}
