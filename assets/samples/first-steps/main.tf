# A pretend shop. terraform_data is built in and only keeps values in the state,
# so applying this needs no account and touches nothing.
#
# Apply it, then change the default of "region" and watch the colours.

variable "region" {
  description = "Changing it replaces the network, and all that stands in it."
  type        = string
  default     = "eu-central"
}

variable "web_count" {
  type    = number
  default = 2
}

resource "terraform_data" "network" {
  input            = "10.0.0.0/16"
  triggers_replace = var.region
}

resource "terraform_data" "database" {
  input            = "postgres 17"
  triggers_replace = terraform_data.network.id
}

resource "terraform_data" "web" {
  count = var.web_count

  input = {
    size     = "small"
    database = terraform_data.database.id
  }
}

resource "terraform_data" "load_balancer" {
  input = terraform_data.web[*].id
}

output "address" {
  value = "https://shop.${var.region}.example.com"
}
