terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

variable "region" {
  type    = string
  default = "eu-central-1"
}

# Credentials come from the environment, such as AWS_PROFILE.
provider "aws" {
  region = var.region
}
