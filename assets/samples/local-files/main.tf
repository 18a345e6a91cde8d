terraform {
  required_providers {
    local = {
      source  = "hashicorp/local"
      version = "~> 2.5"
    }
    random = {
      source  = "hashicorp/random"
      version = "~> 3.6"
    }
  }
}

resource "random_pet" "name" {
  length = 2
}

resource "random_password" "admin" {
  length = 24
}

resource "local_file" "greeting" {
  filename = "${path.module}/out/greeting.txt"
  content  = "Hello from ${random_pet.name.id}!\n"
}

# The password never shows in the plan, the log or the history.
resource "local_sensitive_file" "password" {
  filename = "${path.module}/out/password.secret"
  content  = random_password.admin.result
}

output "name" {
  value = random_pet.name.id
}
